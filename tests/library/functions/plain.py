"""Results as plain Python, so that a table of tests can state them."""

import json

import fuzzylang as fz


def plain(source, **variables):
    """A list as a list with None for `missing`, a table as a dict of them, and an interval as a pair."""

    def simplified(each):
        return {"table": each.get("columns"), "interval": (each.get("lo"), each.get("hi"))}.get(
            each.get("type"), each
        )

    return json.loads(fz.to_json(fz.evaluate(source, **variables)), object_hook=simplified)
