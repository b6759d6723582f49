services:
  provider:
    image: ${PROVIDER_IMAGE}
    networks: [stores]
