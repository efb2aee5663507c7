package picture

import (
	"image"
	"slices"
	"testing"
	"time"
)

// dailyBars returns the bars of a player who improves unevenly, over that many days.
func dailyBars(days int) []Bar {
	var bars []Bar
	for day := range days {
		date := time.Date(2027, time.March, 1+day, 0, 0, 0, 0, time.UTC)
		bars = append(bars, Bar{Label: date.Format(time.DateOnly), Height: max(0, 70-3*day+day*37%50)})
	}
	return bars
}

// barHeights returns the height in pixels of each bar of a chart, from left to right.
func barHeights(img *image.Paletted) []int {
	var heights []int
	previous := 0
	for x := plotLeft; x < chartWidth; x++ {
		height := 0
		for img.ColorIndexAt(x, plotBottom-1-height) == goldIndex {
			height++
		}
		if previous == 0 && height > 0 {
			heights = append(heights, height)
		}
		previous = height
	}
	return heights
}

func TestEachBarIsAsTallAsItsShareOfTheScale(t *testing.T) {
	t.Parallel()
	chart := Chart("title", []Bar{{Height: 50}, {Height: 0}, {Height: 90}, {Height: 20}})
	want := []int{plotHeight * 50 / 100, leastBarHeight, plotHeight * 90 / 100, plotHeight * 20 / 100}
	if got := barHeights(decode(t, chart)); !slices.Equal(got, want) {
		t.Errorf("the bars are %v pixels tall, not %v", got, want)
	}
}

func TestThirtyBarsStandApart(t *testing.T) {
	t.Parallel()
	if got := barHeights(decode(t, Chart("title", dailyBars(30)))); len(got) != 30 {
		t.Errorf("the chart has %d bars", len(got))
	}
}
