package app

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"liarsbot/bot/internal/command"
)

type metrics struct {
	bot          *Bot
	registry     *prometheus.Registry
	interactions *prometheus.CounterVec
	requests     *prometheus.CounterVec
	handling     prometheus.Histogram
}

func newMetrics(b *Bot) *metrics {
	m := &metrics{bot: b, registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(m.registry)
	m.interactions = with.NewCounterVec(prometheus.CounterOpts{
		Name: "liarsbot_interactions_total", Help: "Commands and clicks, by route and result.",
	}, []string{"route", "result"})
	m.requests = with.NewCounterVec(prometheus.CounterOpts{
		Name: "liarsbot_discord_requests_total", Help: "Requests to Discord, by HTTP status; 0 is no answer.",
	}, []string{"status"})
	m.handling = with.NewHistogram(prometheus.HistogramOpts{
		Name: "liarsbot_handling_seconds", Help: "From an interaction's arrival until its answer is ready to send.",
		Buckets: prometheus.ExponentialBuckets(0.001, 3, 8),
	})
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "liarsbot_games", Help: "Games in play."}, func() (n float64) {
		for _, s := range m.bot.Shards() {
			n += float64(s.Tables.Count())
		}
		return n
	})
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "liarsbot_connected", Help: "1 while every shard is connected."}, func() float64 {
		if m.healthy() {
			return 1
		}
		return 0
	})
	return m
}

func (m *metrics) interaction(route string, r command.Result, took time.Duration) {
	m.interactions.WithLabelValues(route, string(r)).Inc()
	m.handling.Observe(took.Seconds())
}

func (m *metrics) request(status int) { m.requests.WithLabelValues(strconv.Itoa(status)).Inc() }

func (m *metrics) healthy() bool {
	shards := m.bot.Shards()
	return len(shards) > 0 && !slices.ContainsFunc(shards, func(s *Shard) bool { return s.connection.Load() == nil })
}

// serve listens on addr, unless that is empty.
func (m *metrics) serve(addr string) (stop func(), err error) {
	if addr == "" {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if m.healthy() {
			fmt.Fprintln(w, "ok")
		} else {
			http.Error(w, "disconnected", http.StatusServiceUnavailable)
		}
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	m.bot.Log.Info("serving /healthz and /metrics", "addr", listener.Addr().String())
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			m.bot.Log.Error("the metrics server stopped", "error", err)
		}
	}()
	return func() { _ = server.Close() }, nil
}
