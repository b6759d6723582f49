# An image for sandboxes that analyse data and run MCP servers. Any Debian will do as its
# base, but npx needs Node.js there, which uses the sandbox's proxy from 22.21 on.
ARG BASE=node:24-bookworm-slim
FROM $BASE

# The root of a mirror that has /debian and /debian-security. Only this build uses it.
ARG APT_MIRROR
RUN if [ -n "$APT_MIRROR" ]; then \
      sed -i -E "s|https?://[^/ ]+/debian|${APT_MIRROR%/}/debian|" $(find /etc/apt -name '*.list' -o -name '*.sources'); \
    fi \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    ca-certificates curl fonts-noto-cjk git jq python3 python3-venv unzip \
 && rm -rf /var/lib/apt/lists/*

# These stay in the image, for commands that install more. So put no password in them.
ARG PIP_INDEX_URL
ARG PIP_TRUSTED_HOST
ARG NPM_CONFIG_REGISTRY
ENV PIP_INDEX_URL=$PIP_INDEX_URL PIP_TRUSTED_HOST=$PIP_TRUSTED_HOST UV_DEFAULT_INDEX=$PIP_INDEX_URL \
    NPM_CONFIG_REGISTRY=$NPM_CONFIG_REGISTRY

# The root is read-only in a sandbox. Python looks in the home folder, where pip
# then installs, only if its environment also sees the system's packages.
# Before 3.11, matplotlib finds only the Japanese face of the CJK font.
RUN python3 -m venv --system-site-packages /opt/python \
 && /opt/python/bin/pip install --no-cache-dir 'matplotlib>=3.11' openpyxl pandas uv
ENV PATH=/opt/python/bin:$PATH

COPY matplotlibrc /etc/matplotlibrc
ENV MATPLOTLIBRC=/etc/matplotlibrc

# A glyph that no font has is only a warning, and a box in the picture.
RUN MPLCONFIGDIR=/tmp/check python3 -W 'error:Glyph' -c \
    "import io, matplotlib.pyplot as plt; plt.title('Sales 销售额 銷售額 うりあげ 매출'); plt.savefig(io.BytesIO())" \
 && rm -rf /tmp/check
