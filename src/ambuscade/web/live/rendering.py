"""Templates, and the pieces that a live screen is made of."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ambuscade.model.cache import cached
from ambuscade.model.words import counted, listed, quoted
from ambuscade.web.server.viewer import Viewer

templates = Environment(
    loader=PackageLoader("ambuscade.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(quoted=quoted, listed=listed, counted=counted, signed="{:+d}".format)
templates.globals.update(ui=templates.get_template("ui.html").module, screen=None)


@dataclass(frozen=True)
class Rows:
    """The children of a list, by their `id` and in order. Only those that change are sent."""

    rows: Mapping[str, Markup]

    def __html__(self) -> str:
        return "".join(self.rows.values())


@dataclass(frozen=True)
class Data:
    """JSON for a script, which gets it from `onPiece`. The value must not be changed afterwards."""

    value: Any


@dataclass(frozen=True)
class Alone:
    """A piece that goes in a message of its own, before the others: a player learns nothing from what came with it."""

    piece: Markup | Data

    def __html__(self) -> str:
        return self.piece if isinstance(self.piece, Markup) else ""


Piece = Markup | Rows | Data | Alone
Pieces = Mapping[str, Piece]
"""By name. Markup and Rows fill the element that has that name as its id."""


def render(template: str, /, **context: Any) -> Markup:
    return Markup(templates.get_template(template).render(context))


@cached(4096, by="value")
def fragment(template: str, macro: str, /, *values: Hashable) -> Markup:
    """What a template's macro makes of some frozen values. It is not drawn again while they stay the same."""
    return Markup(getattr(templates.get_template(template).module, macro)(*values))


def page(template: str, viewer: Viewer | None, /, *, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, viewer=viewer, **context), status)
