FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/fraylog \
    && /opt/fraylog/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home fraylog \
    && install -d -o fraylog -g fraylog -m 700 /data
COPY --from=build /opt/fraylog /opt/fraylog
ENV PATH=/opt/fraylog/bin:$PATH \
    FRAYLOG_HOST=0.0.0.0 \
    FRAYLOG_PORT=8026 \
    FRAYLOG_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8026
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"FRAYLOG_PORT\"]}/healthz', timeout=4)"]
ENTRYPOINT ["fraylog"]
CMD ["serve"]
