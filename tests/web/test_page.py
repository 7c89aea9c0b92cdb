"""The web page as a user drives it. `make test-web` runs these."""

import gzip
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from browser import chromium, serve, wait_for

CHECKOUT = Path(__file__).parents[2]
SITE = Path(os.environ["RC_WEB"])
CACHE = Path(os.environ["RC_SHARED"]) / "osrs-1/cache"
WIDTH, HEIGHT = 1024, 680

needs_cache = pytest.mark.skipif(not CACHE.is_dir(), reason="it needs the real test data; set SHARED to its folder")


def run(program, *arguments):
    command = [Path(os.environ["RC_BIN"]) / program, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def native_end(actions, *options):
    """The tick at which rc-simulate ends, and its hash."""
    ticks, digits = re.search(r"([\d,]+) ticks, hash (\w+)", run("rc-simulate", "run", actions, *options)).groups()
    return int(ticks.replace(",", "")), digits


def pixels_of(png):
    command = ["ffmpeg", "-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    raw = subprocess.run(command, input=png, check=True, capture_output=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, WIDTH, 3)[-HEIGHT:].astype(int)


class Page:
    def __init__(self, browser, address, requests, downloads):
        self.browser, self.address, self.requests, self.downloads = browser, address, requests, downloads

    def state(self):
        return self.browser.script("return window.rcState?.()")

    def settled(self, holds=lambda state: True):
        def find():
            state = self.state()
            return state if state and state["is_settled"] and not state["is_busy"] and holds(state) else None

        return wait_for(find)

    def visit(self, fragment=""):
        self.browser.visit(self.address + fragment)
        self.browser.resize(WIDTH, HEIGHT + self.browser.script("return document.querySelector('header').offsetHeight"))
        return self.settled()

    def open(self, *files):
        self.browser.type_into("#files", "\n".join(map(str, files)))
        return self.settled()

    def open_cache(self, folder):
        self.browser.type_into("#cache", folder)
        wait_for(lambda: self.state()["is_busy"] or self.message())
        return self.settled()

    def message(self):
        return self.browser.script("return document.querySelector('#message p').textContent")

    def fragment(self):
        return self.browser.script("return location.hash")

    def end_of_replay(self, tick):
        self.browser.press("End")
        return self.settled(lambda state: state["tick"] >= tick and not state["is_playing"])

    def saved_recording(self):
        file = self.downloads / "recording.actions"
        file.unlink(missing_ok=True)
        self.browser.click("#save")
        wait_for(lambda: file.exists() and file.stat().st_size > 0)
        return file


@pytest.fixture(scope="module")
def site():
    with serve(SITE) as served:
        yield served


@pytest.fixture(scope="module")
def opened(site, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with chromium(downloads) as browser:
        browser.resize(WIDTH, HEIGHT)
        yield Page(browser, *site, downloads)


@pytest.fixture
def page(opened):
    opened.visit()
    yield opened
    assert opened.browser.errors() == []
    assert all(re.match(r"GET /[\w.-]* HTTP", line) for line in opened.requests)


def test_the_webassembly_is_at_most_4_mb_gzipped():
    assert len(gzip.compress((SITE / "rc-web.wasm").read_bytes(), 6)) <= 4_000_000


def test_a_click_walks_and_the_recording_replays_natively(page):
    start = page.state()["player"]
    page.browser.click_at(400, 400)
    page.settled(lambda state: state["player"][0] < start[0] and state["player"][1] < start[1])
    wait_for(lambda: re.fullmatch(r"#at=\d+,\d+,0", page.fragment()) and page.fragment() != "#at=120,124,0")
    recording = page.saved_recording()
    assert re.search(r"@\d+ walk \d+ \d+\n.*expect hash", recording.read_text(), re.DOTALL)
    run("rc-simulate", "run", recording)


def test_a_wall_is_inspected(page):
    # The demo town's wall has no name.
    page.browser.click_at(170, 90, shift=True)
    assert page.settled(lambda state: state["selected"])["selected"] == "loc 0"


def test_the_demo_town_looks_as_it_does_natively(page, tmp_path):
    page.browser.press("Home")
    page.settled(lambda state: state["tick"] == 0)
    # Out of the picture, where it gives no hint.
    page.browser.devtools("Input.dispatchMouseEvent", type="mouseMoved", x=900, y=5)
    options = ["--tick", 0, "--size", f"{WIDTH}x{HEIGHT}", "--panels", "replay,map,player"]
    run("rc-view", *options, "--screenshot", tmp_path / "native.png")
    page.settled()
    apart = np.abs(pixels_of(page.browser.picture()) - pixels_of((tmp_path / "native.png").read_bytes())).max(axis=2)
    print(f"{(apart > 8).mean():.2%} of the pixels differ by more than 8 of 255")
    # Two drivers filter textures and round edges a little differently.
    assert (apart > 8).mean() < 0.02


@pytest.mark.parametrize("name", ["day", "skirmish"])
def test_an_action_file_replays_to_the_native_hash(page, name):
    actions = CHECKOUT / f"fixtures/demo/{name}.actions"
    tick, expected = native_end(actions)
    page.open(actions)
    state = page.end_of_replay(tick)
    assert (state["tick"], state["hash"]) == (tick, expected)


def test_a_boss_fight_replays_to_the_native_hash(page, tmp_path):
    run("rc-simulate", "play", "zulrah", "--first-win", "--save", tmp_path / "win.actions")
    tick, expected = native_end(tmp_path / "win.actions")
    page.open(tmp_path / "win.actions")
    assert page.end_of_replay(tick)["hash"] == expected


def test_every_encounter_is_offered_and_the_address_holds_it(page):
    names = [line.split()[0] for line in run("rc-simulate", "encounters").splitlines()]
    assert page.browser.script("return [...document.querySelectorAll('option')].map(o => o.value)") == ["", *names]
    page.browser.click("option[value=vorkath]")
    wait_for(lambda: page.fragment() == "#encounter=vorkath")
    assert page.visit("#encounter=vorkath")["is_encounter"]
    assert page.visit("#at=111,137,0")["player"] == [111, 137, 0]


def test_an_encounter_of_ones_own_opens_with_its_script(page):
    assert page.open(*(CHECKOUT / f"fixtures/own-boss/golem.{ending}" for ending in ("json", "rcs")))["is_encounter"]


@needs_cache
def test_a_pack_is_loaded_and_replays_to_the_native_hash(page, tmp_path):
    pack, actions = tmp_path / "varrock.rcpack", tmp_path / "walk.actions"
    run("rc-export", "regions", "--cache", CACHE, "--regions", "50,53", "--art", "used", "-o", pack)
    assert page.open(pack)["player"] == [3212, 3424, 0]
    actions.write_text("start 3212 3424\n@0 run 3222 3428\n@10 expect idle\n")
    page.open(actions)
    assert page.end_of_replay(10)["hash"] == native_end(actions, "--pack", pack)[1]


@needs_cache
def test_a_cache_opens_at_the_shared_place_and_grows_with_the_camera(page):
    page.visit("#at=3222,3218,0")
    assert "cache folder" in page.message()
    state = page.open_cache(CACHE)
    assert (state["player"], state["squares"]) == ([3222, 3218, 0], 9)
    page.browser.devtools("Input.dispatchKeyEvent", type="keyDown", key="W", code="KeyW", modifiers=8)
    wait_for(lambda: page.state()["is_busy"])
    page.browser.devtools("Input.dispatchKeyEvent", type="keyUp", key="W", code="KeyW")
    grown = page.settled(lambda state: state["squares"] > 9)
    assert grown["player"] == state["player"]
    assert grown["tick"] > state["tick"]
    page.browser.click("option[value=king_black_dragon]")
    page.settled(lambda state: state["is_encounter"])
    assert page.message() == ""


def test_bad_files_get_a_message_and_the_page_goes_on(page, tmp_path):
    pack = (CHECKOUT / "fixtures/versions/pack-1.rcpack").read_bytes()
    (tmp_path / "notes.txt").write_text("Buy milk.")
    (tmp_path / "text.rcpack").write_text("Buy milk. " * 100)
    (tmp_path / "cut.rcpack").write_bytes(pack[: len(pack) // 2])
    (tmp_path / "bad.actions").write_text("start 120 124\n@0 wlak 1 1\n")
    with (tmp_path / "huge.rcpack").open("wb") as huge:
        huge.truncate(3 << 30)
    for name, cause in {
        "notes.txt": "it is no pack",
        "text.rcpack": "not a pack",
        "cut.rcpack": "the pack is damaged",
        "bad.actions": "line 2",
        "huge.rcpack": "too large for this browser's memory",
    }.items():
        tick = page.open(tmp_path / name)["tick"]
        assert page.message().startswith(f"{name}: ")
        assert cause in page.message()
        page.settled(lambda state, before=tick: state["tick"] > before)
    (tmp_path / "folder").mkdir()
    shutil.copy(tmp_path / "notes.txt", tmp_path / "folder")
    page.browser.click("#message button")
    page.open_cache(tmp_path / "folder")
    assert "no cache in it" in page.message()


def test_a_dense_display_gets_all_its_pixels_and_clicks_still_hit(page):
    page.browser.resize(WIDTH, page.browser.script("return innerHeight"), 2)
    wait_for(lambda: page.browser.script("return document.querySelector('canvas').width") == 2 * WIDTH)
    page.browser.click_at(170, 90, shift=True)
    assert page.settled(lambda state: state["selected"])["selected"] == "loc 0"


def test_a_browser_without_webgl_2_is_told_so(site, tmp_path):
    with chromium(tmp_path, "--disable-webgl2") as browser:
        browser.visit(site[0])
        assert "needs WebGL 2" in wait_for(Page(browser, *site, tmp_path).message)
