FROM golang:1.26 AS build
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w" -o /liarsbot . && mkdir /data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /liarsbot /liarsbot
# A new volume takes this folder's owner.
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV DATA_DIR=/data METRICS_ADDR=127.0.0.1:9090
VOLUME /data
HEALTHCHECK --start-period=1m CMD ["/liarsbot", "health"]
ENTRYPOINT ["/liarsbot"]
