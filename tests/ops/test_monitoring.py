import json
import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families

from hotseat.ops.logs import LogFormatter

TOKEN = "a-long-enough-metrics-token"


def test_probes_answer_by_any_host_name_and_without_https(client, db, settings, monkeypatch):
    monkeypatch.setattr("hotseat.ops.health.can_save", lambda: True)
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", HTTP_HOST="pod-7").text == "ok"
    assert client.get("/readyz", HTTP_HOST="pod-7").json() == {"database": "ok"}


def test_metrics_are_off_without_a_token(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("offered", ["", "Bearer wrong", "Bearer é", TOKEN])
def test_metrics_need_their_token(client, settings, offered):
    settings.METRICS_TOKEN = TOKEN
    assert client.get("/metrics", headers={"Authorization": offered}).status_code == 401


def test_metrics_count_requests(client, db, settings):
    def redirects():
        page = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        return sum(
            sample.value
            for family in text_string_to_metric_families(page)
            for sample in family.samples
            if sample.name == "hotseat_http_request_seconds_count"
            and sample.labels["status"] == "302"
        )

    settings.METRICS_TOKEN = TOKEN
    before = redirects()
    client.get("/admin/")
    assert redirects() == before + 1


def logged(message, error=None):
    record = logging.makeLogRecord({"msg": message, "name": "test", "levelname": "ERROR"})
    record.exc_info = error and (type(error), error, None)
    return json.loads(LogFormatter(as_json=True, error_text=False).format(record))


@pytest.mark.parametrize(
    "text",
    [
        "token hsa_SECRET",
        "Authorization: Bearer SECRET",
        "Forbidden: /accounts/setup/first.1x.SECRET/",
        "Internal Server Error: /accounts/password/MQ/SECRET/",
        "cannot reach redis://:SECRET@cache:6379",
    ],
)
def test_logs_hide_secrets(text):
    entry = logged(text, OSError(text))
    assert "[hidden]" in entry["message"]
    assert "SECRET" not in str(entry)


def test_logs_leave_out_the_text_of_an_error_that_may_quote_a_hand():
    assert "chili-4" not in logged("failed", KeyError("chili-4"))["error"]
    assert "disk full" in logged("failed", OSError("disk full"))["error"]
