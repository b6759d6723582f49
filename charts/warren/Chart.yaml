apiVersion: v2
name: warren
description: Build, share and run agents that learn.
type: application
version: 0.1.0-dev
appVersion: 0.1.0-dev
kubeVersion: ">=1.30.0-0"
