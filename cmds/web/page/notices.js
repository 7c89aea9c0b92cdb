// The progress bar and the message over the picture.

const loading = document.querySelector('#loading');
const message = document.querySelector('#message');
message.querySelector('button').onclick = () => showMessage('');

/** Without a share, the bar only shows that work goes on. */
export function showProgress(task, share) {
  loading.hidden = false;
  loading.querySelector('span').textContent = task;
  const bar = loading.querySelector('progress');
  if (Number.isFinite(share)) bar.value = Math.min(share, 1);
  else bar.removeAttribute('value');
}

export function hideProgress() {
  loading.hidden = true;
}

/** An empty text hides it. */
export function showMessage(text, isTrouble = false) {
  message.hidden = text === '';
  message.classList.toggle('trouble', isTrouble);
  // The user knows a file by its name alone.
  message.querySelector('p').textContent = text.replace(/\/files\/(\d+\/)?/g, '');
}
