# Built from the repository's root, as compose.yaml does.
FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv
COPY . /source
RUN UV_PROJECT_ENVIRONMENT=/opt/countersign \
    uv sync --project /source --no-dev --no-editable --compile-bytecode --no-cache

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --home-dir /var/lib/countersign countersign \
    && install -d -o countersign -g countersign -m 0700 /var/lib/countersign /var/cache/countersign
COPY --from=build /opt/countersign /opt/countersign
USER countersign
WORKDIR /var/lib/countersign
ENTRYPOINT ["/opt/countersign/bin/countersign"]
