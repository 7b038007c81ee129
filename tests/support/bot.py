"""A program with a token."""

from django.test import Client

from desk.api import tokens


class Bot:
    def __init__(self, member=None, **options):
        self.secret = tokens.issue(member, "Bot", **options) if member else None
        headers = {"Authorization": f"Bearer {self.secret}"} if member else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, /, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, body=None, key=None):
        headers = {} if key is None else {"Idempotency-Key": key}
        return self.client.post(f"/api/v1{path}", body, "application/json", headers=headers)

    def read(self, path, /, **query):
        return ok(self.get(path, **query))

    def do(self, path, /, **body):
        return ok(self.post(path, body))

    def every(self, path, /, **query):
        """The items of every page."""
        page = self.read(path, **query)
        items = page["items"]
        while page["next_cursor"]:
            page = self.read(path, **query, cursor=page["next_cursor"])
            items += page["items"]
        return items


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def fault(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]
