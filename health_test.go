package main

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestHealthFollowsTheBotsAnswer(t *testing.T) {
	healthyByStatus := map[int]bool{http.StatusOK: true, http.StatusServiceUnavailable: false}
	for status, wantHealthy := range healthyByStatus {
		answer := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
		server := httptest.NewServer(http.HandlerFunc(answer))
		t.Cleanup(server.Close)
		useEnvFile(t, "METRICS_ADDR="+server.Listener.Addr().String())

		_, err := output(t, "health")

		healthy := err == nil
		if healthy != wantHealthy {
			t.Errorf("with status %d: %v", status, err)
		}
	}
}
