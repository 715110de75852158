import orjson
import yaml
from drf_spectacular.generators import SchemaGenerator

from portal.config import schema


def test_the_schema_is_written_once_in_each_form(db, client, monkeypatch):
    schema._written.cache_clear()
    as_yaml, as_json = (client.get(f"/api/v1/schema/{query}") for query in ("", "?format=json"))
    assert as_json["Content-Type"].startswith("application/vnd.oai.openapi+json")
    paths = orjson.loads(as_json.content)["paths"]
    assert "/api/v1/runs/" in paths
    assert "/api/v1/schema/" not in paths
    assert yaml.load(as_yaml.content, yaml.CSafeLoader)["paths"] == paths

    monkeypatch.delattr(SchemaGenerator, "get_schema")
    assert client.get("/api/v1/schema/").content == as_yaml.content
