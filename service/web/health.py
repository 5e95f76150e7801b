"""`GET /healthz`."""

from service.registry import families, health, live


def report() -> tuple[dict[str, object], int]:
    """200 while any model can answer, as it can with the database down, and else 503."""
    versions, faults, in_use = health.versions_in_use(), health.faults(), live.in_use()
    models = {name: versions[name] for name, each in families().items() if each.study_of is None}
    damaged = {name: each.name for name, each in in_use.versions.items() if each.fault}
    return {
        "status": "degraded" if faults else "ok",
        "database": "unreachable" if live.live().outage else "ok" if in_use.has_store else "none",
        "models": models,
        "faults": list(map(str, faults)),
        **({"damaged": damaged} if damaged else {}),
    }, 200 if any(models.values()) else 503
