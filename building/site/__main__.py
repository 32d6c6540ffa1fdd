"""Build the site in dist/site, from the Pyodide wheel in dist. `make site` makes that first."""

import hashlib
import json
import shutil
from pathlib import Path

from resvg_py import svg_to_bytes

from building import ROOT
from building.site.engine import write_engine
from snugfit.web import catalogue, reading
from snugfit.web.answering import task_for
from snugfit.web.jobs import BackgroundJob
from snugfit.web.page import LIBRARIES, STATIC, policy_for

_ICON_SIZES = 192, 512
_PAPER = "#ffffff"


def build_site(site: Path) -> None:
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(STATIC, site / "static", ignore=shutil.ignore_patterns("*.d.ts", "*.html"))
    shutil.copytree(LIBRARIES, site / "libraries")
    (site / "index.html").write_text(_page(site), "utf-8")
    _write_gallery(site)
    _write_manifest(site)
    write_engine(site / "engine")
    _write_service_worker(site)


def _page(site: Path) -> str:
    page = (STATIC / "index.html").read_text("utf-8")
    # A browser would otherwise learn of each script only from the one that imports it.
    scripts = _names(site, "libraries/vue/*.js") + _names(site, "static/scripts/**/*.js")
    first = [name for name in scripts if not _is_loaded_later(site / name)]
    links = [
        '<link rel="manifest" href="manifest.json" />',
        '<link rel="preload" href="kit.json" as="fetch" crossorigin />',
        f'<link rel="apple-touch-icon" href="icon-{_ICON_SIZES[0]}.png" />',
        *(f'<link rel="modulepreload" href="{name}" />' for name in first),
    ]
    policy = f'<meta http-equiv="content-security-policy" content="{policy_for(page)}" />'
    page = page.replace("<html", '<html data-backend="workers"')
    page = page.replace("<title>", f"{policy}\n    <title>")
    return page.replace("</head>", "".join(f"  {link}\n  " for link in links) + "</head>")


def _is_loaded_later(script: Path) -> bool:
    return script.name in ("worker.js", "offline.js") or 'from "three"' in script.read_text("utf-8")


def _write_gallery(site: Path) -> None:
    """Keep ready what the page asks first, so that playing need not wait for Python to load."""
    kit = catalogue.kit()
    _write_json(site / "kit.json", kit)
    (site / "gallery").mkdir()
    for name in (entry["name"] for entry in kit["gallery"] if entry["asks"] != "date"):
        opened, job = reading.opened(name.encode(), None), BackgroundJob()
        job.run(task_for({"question": "describe", "puzzle": opened["text"]}))
        prepared = {"opened": opened, "described": job.state(0)["result"]}
        _write_json(site / "gallery" / f"{name}.json", prepared)


def _write_manifest(site: Path) -> None:
    """This lets a phone add the site to its home screen."""
    icon = (STATIC / "icon.svg").read_text("utf-8").replace("0 0 32 32", "-8 -8 48 48")
    for size in _ICON_SIZES:
        picture = svg_to_bytes(icon, width=size, height=size, background=_PAPER)
        (site / f"icon-{size}.png").write_bytes(picture)
    icons = [
        {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in _ICON_SIZES
    ]
    manifest = {"name": "snugfit", "start_url": ".", "display": "standalone", "icons": icons}
    _write_json(site / "manifest.json", manifest | {"background_color": _PAPER})


def _write_service_worker(site: Path) -> None:
    """It serves only the folder that it is in. Any change to a file makes it a new version."""
    source = site / "static/scripts/engine/offline.js"
    script = source.read_text("utf-8")
    source.unlink()
    names, digest = _names(site, "**/*.*"), hashlib.sha256()
    for name in names:
        digest.update(name.encode() + (site / name).read_bytes())
    constants = (
        f'const VERSION = "{digest.hexdigest()[:16]}";\nconst FILES = {json.dumps(names)};\n'
    )
    (site / "offline.js").write_text(constants + script, "utf-8")


def _names(site: Path, pattern: str) -> list[str]:
    return sorted(path.relative_to(site).as_posix() for path in site.glob(pattern))


def _write_json(path: Path, values: object) -> None:
    path.write_text(json.dumps(values, separators=(",", ":")), "utf-8")


build_site(ROOT / "dist/site")
