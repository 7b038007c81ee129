FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
# The lock goes first, so that a change of code reuses this layer.
COPY requirements/run.txt requirements/
RUN python -m venv /opt/nightledger \
    && /opt/nightledger/bin/pip install --no-deps --requirement requirements/run.txt
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheel . \
    && /opt/nightledger/bin/pip install --no-deps /wheel/*.whl \
    && /opt/nightledger/bin/pip check

FROM python:3.11-slim
# So that a name prints in any script. The wheel's own font has Latin, Greek and Cyrillic.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 1000 --create-home nightledger \
    && install -d -o nightledger -g nightledger -m 700 /data
COPY --from=build /opt/nightledger /opt/nightledger
ENV PATH=/opt/nightledger/bin:$PATH NIGHTLEDGER_DATA=/data PYTHONUNBUFFERED=1
USER nightledger
WORKDIR /home/nightledger
VOLUME /data
EXPOSE 8000
CMD ["nightledger", "serve", "--host", "0.0.0.0", "--port", "8000"]
