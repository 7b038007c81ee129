"""live.js and what it imports, as the real server sends them."""

import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit


def test_every_module_arrives_as_a_script_and_is_cached_like_the_first(asgi_server, settings):
    def get(path, **headers):
        with closing(HTTPConnection(urlsplit(asgi_server.url).netloc)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response, response.read().decode()

    paths = ["/static/js/live.js"]
    for path in paths:
        response, source = get(path)
        assert response.status == 200, path
        # A browser refuses a module of any other type.
        assert response.headers.get_content_type() == "text/javascript"
        # The names carry no hash, so any life would keep old modules after an upgrade.
        assert response.headers["Cache-Control"] == "no-cache"
        assert get(path, **{"If-None-Match": response.headers["ETag"]})[0].status == 304
        imported = {urljoin(path, each) for each in re.findall(r' from "(.+)";', source)}
        paths += imported - set(paths)
    modules = (settings.STATICFILES_DIRS[0] / "js/live").glob("*.js")
    assert set(paths[1:]) == {f"/static/js/live/{each.name}" for each in modules}
