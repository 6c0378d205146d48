"""The web table: static pages that are a client of the public API like any other."""

from fastapi import FastAPI

from api.web.assets import STATIC, Assets, game_folders
from api.web.pages import router


def mount_web(app: FastAPI) -> None:
    app.include_router(router)
    for name, folder in game_folders().items():
        app.mount(f"/web/games/{name}", Assets(directory=folder))
    app.mount("/web/static", Assets(directory=STATIC))
