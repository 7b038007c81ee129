# Set NIGHTLEDGER_URL, NIGHTLEDGER_SECRET_KEY and POSTGRES_PASSWORD in .env. Add
# COMPOSE_PROFILES=https unless the machine has a proxy of its own. Then:
#   docker compose up --build --detach --wait
#   docker compose logs web     (shows the link that makes the first storyteller)
name: nightledger

x-nightledger: &nightledger
  build: .
  restart: unless-stopped
  init: true
  environment:
    NIGHTLEDGER_URL: ${NIGHTLEDGER_URL:?set it to the address that players open}
    NIGHTLEDGER_SECRET_KEY: ${NIGHTLEDGER_SECRET_KEY:?make one with openssl rand -hex 32}
    DATABASE_URL: postgres://nightledger@postgres/nightledger
    # Outside the URL, where it would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    DISCORD_CLIENT_ID: ${DISCORD_CLIENT_ID:-}
    DISCORD_CLIENT_SECRET: ${DISCORD_CLIENT_SECRET:-}
    NIGHTLEDGER_HSTS_SUBDOMAINS: ${NIGHTLEDGER_HSTS_SUBDOMAINS:-}
    NIGHTLEDGER_TICK: ${NIGHTLEDGER_TICK:-}
    # The https service, or the host's own proxy.
    NIGHTLEDGER_PROXIES: ${NIGHTLEDGER_PROXIES:-1}
    # A proxy on the host arrives from Docker's bridge. Trusting it lets sign-in limits
    # tell one visitor from another.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12}
  volumes:
    - data:/data
  # web migrates before it answers, so the others never meet an older database.
  depends_on:
    web: {condition: service_healthy}

services:
  web:
    <<: *nightledger
    # Loopback only, for a proxy on the host.
    ports:
      - 127.0.0.1:${NIGHTLEDGER_PORT:-8000}:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')
      interval: 10s
      timeout: 5s
      start_period: 5m

  worker:
    <<: *nightledger
    command: celery --app chronicle worker --concurrency 3 --hostname worker@nightledger
    healthcheck:
      test: celery --app chronicle inspect ping --destination worker@nightledger --timeout 10
      interval: 1m
      timeout: 30s
      start_period: 1m

  beat:
    <<: *nightledger
    command: celery --app chronicle beat
    healthcheck:
      # A beat that is sending ticks saves its schedule every three minutes.
      test: find /data -name 'beat-schedule*' -mmin -10 | grep -q .
      interval: 1m
      start_period: 1m

  https:
    image: caddy:2.11
    # Asked for by name, since a proxy on the host would already have these ports.
    profiles: [https]
    restart: unless-stopped
    environment:
      NIGHTLEDGER_URL: ${NIGHTLEDGER_URL:?set it to the address that players open}
    # Caddy would take a final slash for the only path to serve.
    command: sh -c 'NIGHTLEDGER_URL=$${NIGHTLEDGER_URL%/} exec caddy run --config /etc/caddy/Caddyfile'
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: wget -q -O /dev/null http://127.0.0.1:8080/
      interval: 10s
      timeout: 5s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: nightledger
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first-run server answers on its socket and then restarts.
      test: pg_isready --host 127.0.0.1 --username nightledger
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing here needs keeping: what is due is read from the database.
    command: [redis-server, --save, ""]
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  certificates:
  data:
  postgres:
