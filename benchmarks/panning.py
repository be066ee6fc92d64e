"""How fast the map pans in Chromium: `python -m benchmarks.panning`."""

import shutil
import sys
import threading
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from playwright.sync_api import Browser, sync_playwright

from legends.common.limits import MAP_SIDE
from legends.engine.record import Result
from legends.service.admin.new_game import new_demo
from legends.service.game import open_game
from legends.web.app import offline_app
from legends.web.player.backend import FileBackend
from legends.web.serving import Server

TRIES = 3  # of each map, by turns; the median is kept
# Drags the map by 8 pixels each frame for three seconds, and gives the frames a second.
_DRAG = """async () => {
  const map = document.getElementById("map");
  const fire = (type, moved) => map.dispatchEvent(new MouseEvent(type, {
    bubbles: true, clientX: 700 - moved, clientY: 500 - moved / 2, button: 0, buttons: 1}));
  const start = performance.now();
  let frames = 0;
  fire("mousedown", 0);
  while (performance.now() - start < 3000) {
    fire("mousemove", 8 * ++frames * (window.sway ? Math.sin(frames / 20) * 30 / frames : 1));
    await new Promise(requestAnimationFrame);
  }
  const moved = document.querySelector(".leaflet-map-pane").style.transform;
  fire("mouseup", 0);
  if (moved.includes("(0px, 0px")) throw new Error("The map did not move.");
  return frames / (performance.now() - start) * 1000;
}"""


def fully_known(sample: Result) -> Result:
    """The same player, who has seen every province of the largest map. No coast is smooth."""
    world, dice = sample.world.copy(), Random(1)
    side = world.side(sample.player)
    kinds = [each for each in world.atlases[side].values() if not each.towns]
    places = ((x, y) for x in range(1, MAP_SIDE + 1) for y in range(1, MAP_SIDE + 1))
    world.atlases[side] = {place: dice.choice(kinds) for place in places} | world.atlases[side]
    world.map = replace(world.map, width=MAP_SIDE, height=MAP_SIDE)
    return replace(sample, world=world)


def frame_rate(browser: Browser, address: str, zooms: int, sway: bool) -> float:
    """The sample is swayed to and fro, since it would otherwise soon be out of sight."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(address, timeout=120_000)
    page.locator(".leaflet-tile-loaded").first.wait_for(timeout=120_000)
    for _ in range(zooms):
        page.locator("#map").press("-")
    page.wait_for_timeout(2_000)
    page.evaluate("sway => { window.sway = sway }", sway)
    rate: float = page.evaluate(_DRAG)
    page.close()
    return rate


def served(result: Result, file: Path) -> str:
    server = Server(offline_app(FileBackend(result, file)), "127.0.0.1", 0)
    threading.Thread(target=server.run, daemon=True).start()
    return server.address


def main(folder: Path) -> None:
    found = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    program = found or sys.exit("Install Chromium first.")
    new_demo(folder / "demo")
    with open_game(folder / "demo") as game:
        sample = game.result(1)
    small, large = served(sample, folder / "small"), served(fully_known(sample), folder / "large")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        for name, zooms in ("as it opens", 0), ("zoomed right out", 9):
            pairs = [
                (frame_rate(browser, small, zooms, True), frame_rate(browser, large, zooms, False))
                for _ in range(TRIES)
            ]
            usual, rate = map(median, zip(*pairs, strict=True))
            print(f"{name}: the sample pans at {usual:.0f} frames a second, and 1,000 x 1,000 at")
            print(f"  {rate:.0f}: {rate / usual:.2f} x, where the least is 0.5 x")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
