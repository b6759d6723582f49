// Package compose checks what docker-compose.yml promises, as Compose's own loader reads it and without an engine.
package compose
