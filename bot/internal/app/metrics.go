package app

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"liarsbot/bot/internal/command"
)

// metrics counts what the bot does, and serves the counts to Prometheus.
type metrics struct {
	bot          *Bot
	registry     *prometheus.Registry
	interactions *prometheus.CounterVec
	requests     *prometheus.CounterVec
	handling     prometheus.Histogram
}

func newMetrics(b *Bot) *metrics {
	m := &metrics{bot: b, registry: prometheus.NewRegistry()}
	factory := promauto.With(m.registry)

	m.interactions = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "liarsbot_interactions_total",
		Help: "Commands and clicks, by route and result.",
	}, []string{"route", "result"})
	m.requests = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "liarsbot_discord_requests_total",
		Help: "Requests to Discord, by HTTP status; 0 is no answer.",
	}, []string{"status"})
	m.handling = factory.NewHistogram(prometheus.HistogramOpts{
		Name:    "liarsbot_handling_seconds",
		Help:    "From an interaction's arrival until its answer is ready to send.",
		Buckets: prometheus.ExponentialBuckets(0.001, 3, 8),
	})
	factory.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "liarsbot_games",
		Help: "Games in play.",
	}, m.gamesInPlay)
	factory.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "liarsbot_connected",
		Help: "1 while every shard is connected.",
	}, m.connected)
	return m
}

// interaction counts one handled command or click.
func (m *metrics) interaction(route string, result command.Result, took time.Duration) {
	m.interactions.WithLabelValues(route, string(result)).Inc()
	m.handling.Observe(took.Seconds())
}

// request counts one request to Discord. The status is 0 if Discord did not answer.
func (m *metrics) request(status int) {
	m.requests.WithLabelValues(strconv.Itoa(status)).Inc()
}

func (m *metrics) gamesInPlay() float64 {
	games := 0
	for _, shard := range m.bot.Shards() {
		games += shard.Tables.Count()
	}
	return float64(games)
}

func (m *metrics) connected() float64 {
	if m.bot.Healthy() {
		return 1
	}
	return 0
}

// serve answers /metrics and /healthz at addr until stop is called. If addr is empty, it serves nothing.
func (m *metrics) serve(addr string) (stop func(), err error) {
	if addr == "" {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, err
	}

	m.registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", m.serveHealth)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}

	m.bot.Log.Info("serving /healthz and /metrics", "addr", listener.Addr().String())
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			m.bot.Log.Error("the metrics server stopped", "error", err)
		}
	}()
	return func() { _ = server.Close() }, nil
}

func (m *metrics) serveHealth(w http.ResponseWriter, _ *http.Request) {
	if !m.bot.Healthy() {
		http.Error(w, "disconnected", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}
