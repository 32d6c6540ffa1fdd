"""The page's files, which `snugfit serve` and the static site share."""

import base64
import hashlib
import re
from pathlib import Path

STATIC = Path(__file__).with_name("static")
LIBRARIES = Path(__file__).with_name("libraries")  # Vue and three.js, which the build fetches


def policy_for(page: str) -> str:
    """Nothing is loaded from elsewhere, and the only inline script is the page's import map."""
    (import_map,) = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    return f"default-src 'self'; script-src 'self' 'sha256-{digest}'; img-src 'self' data:"
