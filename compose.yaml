# Hotseat with PostgreSQL and Redis, behind a proxy on this host (deploy/nginx.conf).
# Put HOTSEAT_PUBLIC_URL and POSTGRES_PASSWORD in a file named .env beside this one.
services:
  hotseat:
    build: .
    command: ["serve", "--workers", "${WORKERS:-2}"]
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
  data:
  postgres:
