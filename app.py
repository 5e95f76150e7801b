"""Builds the Dash app and exposes `server`. Run as a script, it hands over to `vinoscope serve`."""

import sys
from pathlib import Path
from typing import Any

import dash

from components import dash_adapter, scripts, shell
from components.cultivar.classroom import notebook
from service import api
from service.access import downloads, set_up
from service.discovery import import_modules
from service.heap import loading_for_good
from service.registry.health import load_at_start_up
from service.web import batch, headers, lots, own_table, worksheets
from service.web.callback_size import limit_callbacks
from service.web.language import negotiate
from service.web.server import configure


class Site(dash.Dash):
    """Dash, with a document that is worded for each request."""

    def interpolate_index(self, *parts: Any, **named: Any) -> str:
        return shell.with_words(super().interpolate_index(*parts, **named))


@loading_for_good()
def create_app() -> dash.Dash:
    """The whole site, with its models loaded."""
    app = Site(
        __name__,
        assets_folder=str(Path(__file__).parent / "assets"),
        use_pages=True,
        pages_folder="",
        routing_callback_inputs=shell.ROUTING_INPUTS,
        # Otherwise every page's layout, the admin's too, is sent to every visitor.
        suppress_callback_exceptions=True,
        enable_mcp=False,
        title="Vinoscope",
        update_title="",
        index_string=shell.index_html(),
    )
    app.renderer = shell.RENDERER
    import_modules("pages")
    app.layout = shell.layout
    configure(app.server, script_name=dash_adapter.script_name)
    negotiate(app.server, api=api.NAME)
    app.server.register_blueprint(scripts.routes)
    app.server.register_blueprint(api.blueprint())
    app.server.register_blueprint(worksheets.routes)
    app.server.register_blueprint(lots.routes)
    app.server.register_blueprint(own_table.routes)
    app.server.register_blueprint(notebook.routes)
    app.server.register_blueprint(batch.routes)
    app.server.register_blueprint(downloads.routes)
    headers.secure(app.server, app.index_string, app.csp_hashes)
    limit_callbacks(app.server, dash_adapter.CALLBACK_PATH)
    dash_adapter.guard(app, pages={page["path"] for page in shell.pages()})
    load_at_start_up()
    set_up.print_link_under_gunicorn()
    return app


if __name__ == "__main__":
    from service.cli import run

    run(["serve", *sys.argv[1:]])
else:
    app = create_app()
    server = app.server
