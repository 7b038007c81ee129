def for_redis_py(url: str) -> str:
    """REDIS_URL is written for Celery, which spells a socket and its database in its own way."""
    if not url.startswith("redis+socket://"):
        return url
    return url.replace("redis+socket://", "unix://", 1).replace("virtual_host=", "db=")
