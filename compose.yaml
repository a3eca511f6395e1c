# Put POSTGRES_PASSWORD and SKILLYARD_SECRET in a file named .env beside this one. See docs/reference/running.md.
services:
  skillyard:
    build: .
    init: true
    restart: unless-stopped
    # Calls under way get 30 seconds.
    stop_grace_period: 45s
    ports:
      - 127.0.0.1:3000:3000
    env_file: .env
    environment:
      DATABASE_URL: postgres://skillyard:${POSTGRES_PASSWORD:?Set it in .env, to letters and digits}@postgres/skillyard
      SKILLYARD_SECRET: ${SKILLYARD_SECRET:?Set it in .env, to a long random text}
      SKILLYARD_PUBLIC_URL: ${SKILLYARD_PUBLIC_URL:-http://127.0.0.1:3000}
    volumes:
      - skillyard:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: skillyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=skillyard]
      interval: 2s
      retries: 30

volumes:
  skillyard:
  postgres:
