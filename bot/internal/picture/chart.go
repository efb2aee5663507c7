package picture

import "strconv"

// Bar is one bar of a chart. Its Height must not be negative.
type Bar struct {
	Label  string
	Height int
}

// These constants lay out the picture that Chart draws.
const (
	chartWidth = 520
	// plotLeft leaves room for the numbers of the scale.
	plotLeft   = margin + 50
	plotWidth  = chartWidth - plotLeft - margin
	plotTop    = headingTop + lineHeight + lineHeight/2 + 4
	plotHeight = 150
	plotBottom = plotTop + plotHeight
	// leastBarSlots keeps the bars of a short chart from being wide.
	leastBarSlots = 10
	// leastBarHeight lets a bar of no height be told from a missing bar.
	leastBarHeight = 3
	// gridIndex is the index in the palette of a colour a little lighter than the felt.
	gridIndex = uint8(paperOnFelt) + 2
)

// Chart draws one or more bars under a title. Only the first and last bars' labels are written.
func Chart(title string, bars []Bar) []byte {
	c := newCanvas(chartWidth, plotBottom+lineHeight+margin/2)
	c.put(textLine(title, goldOnFelt, chartWidth-2*margin), margin, headingTop)

	tallest := 0
	for _, bar := range bars {
		tallest = max(tallest, bar.Height)
	}
	top := scaleTop(tallest)
	c.putScale(top)

	slots := max(len(bars), leastBarSlots)
	slotLeft := func(slot int) int { return plotLeft + slot*plotWidth/slots }
	barWidth := max(1, plotWidth/slots*3/4)
	for i, bar := range bars {
		height := max(leastBarHeight, int(float64(bar.Height)/float64(top)*plotHeight))
		c.fillRect(slotLeft(i), plotBottom-height, barWidth, height, goldIndex)
	}

	first := textLine(bars[0].Label, paperOnFelt, plotWidth/2)
	c.put(first, plotLeft, plotBottom+2)
	last := textLine(bars[len(bars)-1].Label, paperOnFelt, plotWidth/2)
	lastLeft := slotLeft(len(bars)-1) + barWidth - last.Rect.Dx()
	if lastLeft > plotLeft+first.Rect.Dx()+margin {
		c.put(last, lastLeft, plotBottom+2)
	}
	return c.png()
}

// scaleTop returns the lowest multiple of 20 that is above the tallest bar, so that half of it is a round number too.
func scaleTop(tallest int) int {
	const step = 20
	return tallest - tallest%step + step
}

// putScale draws a numbered line across the plot at its bottom, middle and top.
func (c canvas) putScale(top int) {
	const (
		intervals = 2
		numberGap = 8
	)

	for i := range intervals + 1 {
		y := plotBottom - i*plotHeight/intervals
		c.fillRect(plotLeft, y, plotWidth, 1, gridIndex)

		number := textLine(strconv.Itoa(top/intervals*i), paperOnFelt, plotLeft-numberGap)
		c.put(number, plotLeft-numberGap-number.Rect.Dx(), y-lineHeight/2)
	}
}
