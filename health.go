package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// health asks the bot at METRICS_ADDR whether it is connected.
func health(ctx context.Context) error {
	s, err := loadSettings()
	if err != nil {
		return err
	}
	addr := s.get("METRICS_ADDR")
	if !hostAndPort.MatchString(addr) {
		return invalid("METRICS_ADDR", "the HOST:PORT that the bot serves")
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addr+"/healthz", nil)
	if err != nil {
		return err
	}
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}} // with no proxy
	resp, err := client.Do(req)
	if err != nil {
		return fmt.Errorf("the bot is not answering: %w", err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return errors.New("the bot is not connected to Discord")
	}
	return nil
}
