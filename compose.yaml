# Hotseat with PostgreSQL, Redis and automatic https. Put HOTSEAT_PUBLIC_URL, POSTGRES_PASSWORD and
# COMPOSE_PROFILES=https in a file named .env beside this one. Without the last, Caddy does not
# start, and ports 80 and 443 are left to a proxy of your own (deploy/nginx.conf).
services:
  hotseat:
    build: .
    command: ["serve", "--workers", "${WORKERS:-2}", "--worker-ports", "8001"]
    env_file: .env
    environment:
      HOTSEAT_PUBLIC_URL: ${HOTSEAT_PUBLIC_URL:?set it in .env to the address that guests type}
      DATABASE_URL: postgres://hotseat@postgres/hotseat
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      REDIS_URL: redis://redis:6379/0
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    ulimits:
      nofile: 65536
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    stop_grace_period: 20s
    restart: unless-stopped

  caddy:
    image: caddy:2
    profiles: [https]
    command:
      - sh
      - -c
      - |
        export WORKER_ADDRESSES="$$(seq 8001 $$((8000 + ${WORKERS:-2})) | sed s/^/hotseat:/ | xargs)"
        exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    environment:
      HOTSEAT_PUBLIC_URL: ${HOTSEAT_PUBLIC_URL}
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    ulimits:
      nofile: 65536
    depends_on: [hotseat]
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: hotseat
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=hotseat"]
      interval: 5s
      retries: 20
    restart: unless-stopped

  redis:
    # Nothing in Redis needs to survive a restart.
    image: redis:7
    command: ["redis-server", "--save", ""]
    restart: unless-stopped

volumes:
  caddy:
  data:
  postgres:
