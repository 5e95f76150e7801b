"""What the browser does with a batch, for tests that need no browser."""

from benchmarks.uploads import form
from models.cultivar import CULTIVAR
from service import registry
from service.tools.batch.document import EMPTY


def read_into_wines(client, tool, files, **more):
    """Each wine's rows, as the routes take them."""
    body, kind = form(files)
    read = client.post(f"/batch/{tool}/read", data=body, content_type=kind).json["files"]
    readings = [reading for each in read for reading in each.pop("readings")]
    arrivals = [{"file": each["file"], "rows": each["rows"]} for each in read]
    added = client.post(
        f"/batch/{tool}/add", json={"batch": EMPTY.stored(), "arrivals": arrivals, **more}
    )
    return wines_of(added.json["batch"], {"0": readings})


def wines_of(batch, readings):
    wines = {}
    for first, own in readings.items():
        for id, reading in enumerate(own, int(first)):
            row = batch["rows"].get(str(id))
            if id not in batch["removed"]:
                wines.setdefault((row or {}).get("wine", id), []).append([row, reading])
    return list(wines.values())


def sent_to(client, tool, path, wines):
    assays = [{"key": each.key} for each in registry.active(CULTIVAR).model.measurements]
    body = {"wines": [], "settings": {"assays": assays, "prices": ["10"] * len(assays)}}
    model = client.post(f"/batch/{tool}/judge", json=body).json["model"]
    return client.post(f"/batch/{tool}/{path}", json=body | {"wines": wines, "model": model})
