ARG RUST_IMAGE=rust:1.95-bookworm
ARG NODE_IMAGE=node:22-bookworm-slim

# Python for the page's "Run my code", in the version that the lock file pins.
FROM ${NODE_IMAGE} AS pyodide
WORKDIR /web
COPY web/package.json web/package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts

FROM ${RUST_IMAGE} AS build
WORKDIR /source
COPY . .
# Naming the target keeps the static linking away from build scripts and macros.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target" \
    && cp "target/$target/release/tictactell" /tictactell \
    && mkdir /data

FROM scratch
# For rediss:// URLs.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /tictactell /bin/tictactell
COPY --from=pyodide /web/node_modules/pyodide /pyodide
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /data /data
VOLUME /data
USER 65532:65532
ENV TICTACTELL_HOST=0.0.0.0 TICTACTELL_STORE=/data/games.db TICTACTELL_PYODIDE=/pyodide
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/bin/tictactell", "health"]
ENTRYPOINT ["/bin/tictactell"]
CMD ["serve"]
