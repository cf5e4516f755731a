FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY platform platform
COPY games games
COPY decks decks
COPY templates templates
RUN python -m venv /app && /app/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
# For emoji, Hebrew, Arabic, Chinese and Japanese on printed cards.
RUN apt-get update \
  && apt-get install -y --no-install-recommends fonts-dejavu-core fonts-symbola fonts-droid-fallback \
  && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 hotseat && install -d -o hotseat -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH HOTSEAT_DATA_DIR=/data HOTSEAT_BIND=0.0.0.0 HOTSEAT_LOG_FORMAT=json
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["hotseat"]
CMD ["serve"]
