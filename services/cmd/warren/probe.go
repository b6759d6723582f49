package main

import (
	"context"
	"fmt"
	"net/http"
)

// probeCommand is a container's health check, since the image has no other program.
type probeCommand struct {
	URL string `arg:"" help:"A service's /readyz or /healthz."`
}

func (c probeCommand) Run(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL, nil)
	if err != nil {
		return err
	}
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", c.URL, response.Status)
	}
	return nil
}
