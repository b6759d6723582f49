# Warren's image. From the source, in the root of a checkout:
#
#   docker build --file deploy/Dockerfile .
#
# From a folder that holds a static Linux build named warren, and nothing else:
#
#   docker build --file deploy/Dockerfile --target prebuilt bin

# The base has to bring root certificates. It needs no shell.
ARG BASE=gcr.io/distroless/static-debian13:nonroot
ARG NODE=node:24-bookworm-slim
ARG GO=golang:1.26-bookworm
ARG PYTHON=python:3.13-slim-bookworm

FROM $BASE AS base
ENV PATH=/usr/local/bin:/usr/bin:/bin
# The base's own is closed to every other user.
WORKDIR /
USER 65532:65532
ENTRYPOINT ["warren"]
CMD ["--help"]

# Without BuildKit every stage above the target is built too, so this one comes before the
# compilers, and names no file that a checkout lacks.
FROM base AS prebuilt
COPY . /usr/local/bin/

FROM $NODE AS console
ARG NPM_CONFIG_REGISTRY
WORKDIR /src/frontend
COPY frontend/package.json frontend/package-lock.json frontend/.npmrc ./
RUN npm ci --include=dev
COPY frontend ./
RUN npm run build
COPY scripts ../scripts
RUN ../scripts/notices console >/NOTICES

FROM $PYTHON AS pdfium
ARG PIP_INDEX_URL
ARG PIP_TRUSTED_HOST
WORKDIR /src
COPY go.work ./
COPY scripts scripts
RUN scripts/notices pdfium >/NOTICES

FROM $GO AS binary
ARG GOPROXY
ENV CGO_ENABLED=0 GOWORK=off
WORKDIR /src/services
COPY pkg/go.mod pkg/go.sum ../pkg/
COPY services/go.mod services/go.sum ./
RUN go mod download
COPY pkg ../pkg
COPY services ./
COPY --from=console /src/services ./
# Git's history is not in the context. This is what follows the + in `scripts/version`.
ARG COMMIT
RUN go build -trimpath -ldflags "-s -w -X warren/pkg/version.commit=$COMMIT" -o /warren ./cmd/warren
COPY scripts ../scripts
COPY --from=pdfium /NOTICES /notices/pdfium
COPY --from=console /NOTICES /notices/console
RUN ../scripts/notices go >/NOTICES && cat /notices/pdfium /notices/console >>/NOTICES

FROM base
COPY --from=binary /warren /usr/local/bin/warren
COPY LICENSE /usr/share/doc/warren/
COPY --from=binary /NOTICES /usr/share/doc/warren/
