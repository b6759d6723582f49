// Package telemetry tests what separate Warren processes tell a real OTLP
// receiver and a scraper, and that the dashboard and the alerts fit that.
package telemetry
