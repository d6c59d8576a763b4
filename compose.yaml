# Two replicas, on ports 3000 and 3001, that share their games through Valkey.
# `docker compose up --build alone` is one server on port 3000, with its games in a file.
name: tictactell

x-replica: &replica
  build: .
  environment:
    TICTACTELL_STORE: redis://valkey:6379
  depends_on:
    valkey:
      condition: service_healthy
  read_only: true
  restart: unless-stopped

services:
  alone:
    profiles: [alone]
    build: .
    ports: ["3000:3000"]
    volumes: ["file:/data"]
    read_only: true
    restart: unless-stopped
  one:
    <<: *replica
    ports: ["3000:3000"]
  two:
    <<: *replica
    ports: ["3001:3000"]
  valkey:
    image: valkey/valkey:9-alpine
    # `always` loses no acknowledged move, and `noeviction` never drops a live game.
    command: valkey-server --appendonly yes --appendfsync always --maxmemory 1gb --maxmemory-policy noeviction
    volumes: ["games:/data"]
    healthcheck:
      test: ["CMD", "valkey-cli", "-e", "dbsize"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  file:
  games:
