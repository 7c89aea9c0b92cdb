// Passes the canvas's events on, as browser_input.hpp describes them.

/** A wheel's notch, in the units of each WheelEvent.deltaMode. */
const NOTCH = [100, 3, 1];
const IS_APPLE = /Mac|iPad/.test(navigator.platform);

export function passInput(canvas, send) {
  const modifiers = (event) => ({ control: IS_APPLE ? event.metaKey : event.ctrlKey, shift: event.shiftKey });

  const pointer = (event) => {
    // On a Mac, Control and a click is a right-click.
    const buttons = IS_APPLE && event.ctrlKey && event.buttons === 1 ? 2 : event.buttons;
    send({ type: 'pointer', x: event.offsetX, y: event.offsetY, buttons, ...modifiers(event) });
  };
  canvas.onpointerdown = (event) => {
    canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    pointer(event);
  };
  canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = pointer;
  canvas.onpointerleave = () => send({ type: 'leave' });
  canvas.oncontextmenu = (event) => event.preventDefault();

  const wheel = (event) => {
    event.preventDefault();
    // A trackpad's pinch comes as a wheel with Control, in much smaller steps.
    const isPinch = event.ctrlKey && event.deltaMode === 0 && Math.abs(event.deltaY) < 50;
    const notch = isPinch ? 12 : NOTCH[event.deltaMode];
    send({ type: 'wheel', x: -event.deltaX / notch, y: -event.deltaY / notch, shift: event.shiftKey });
  };
  canvas.addEventListener('wheel', wheel, { passive: false });

  // A key is let go under the name that it was pressed with, whatever Shift did meanwhile.
  const held = new Map();
  canvas.onkeydown = (event) => {
    const { control, shift } = modifiers(event);
    const isBrowsers = /^F\d|^Tab$/.test(event.key) || ((control || event.altKey) && !/^[acfsxyz]$/i.test(event.key));
    if (!isBrowsers) event.preventDefault();
    held.set(event.code, event.key);
    send({ type: 'key', key: event.key, down: true, control, shift });
  };
  canvas.onkeyup = (event) => {
    send({ type: 'key', key: held.get(event.code) ?? event.key, down: false, ...modifiers(event) });
    // A Mac does not report the keys that are let go while Command is down.
    if (event.key === 'Meta') send({ type: 'blur' });
  };
  canvas.onblur = () => send({ type: 'blur' });
}
