import json

import pytest

from hotseat.accounts.tokens import issue_token


@pytest.fixture
def call(client):
    def request(user, method, path, body=None):
        headers = {"Authorization": f"Bearer {issue_token(user=user)}"} if user else {}
        data = "" if body is None else json.dumps(body)
        return client.generic(method, f"/api/v1{path}", data, "application/json", headers=headers)

    return request
