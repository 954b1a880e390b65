package listing_test

import (
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/listing"
	"github.com/wander/wander/sampler/model"
)

func TestMathsKeepsTheMeaning(t *testing.T) {
	for line, want := range map[string]string{
		"sigma_y ~ half_normal(12345.5)":  `\sigma_{y}&\sim\mathrm{HalfNormal}(12\,345.5)`,
		"z[town] ~ normal(a, 1) T[ , b2]": `z_{\mathrm{town}}&\sim\mathrm{Normal}(a,1)\;\mathrm{T}({-\infty},b_{2}]`,
		"q = a - (b2 - 1) / (2 * a)":      `q&=a-(b_{2}-1)/(2\cdota)`,
		"q = (-a)^(a + 1) - -a^2":         `q&=({-}a)^{a+1}-({-}a^{2})`,
		"q = a * (x > 0 or not y < 1)":    `q&=a\cdot[x>0\lor\lnot(y<1)]`,
		"q = {'50% & $': a}":              `q&={\{}\text{50\%\&\$}\colona{\}}`,
		"q = a > 0 ? a : 0":               `q&=\begin{cases}a&a>0\\0&\text{otherwise}\end{cases}`,
	} {
		code := "a ~ normal(0, 1)\nb2 ~ flat()\ny ~ normal(a, 1)\n" + line
		m, err := model.Compile(code, survey(code))
		if err != nil {
			t.Fatal(err)
		}
		plain := strings.NewReplacer(`{\{}`, `{\{}`, " ", "", `\mathstrut`, "", "{}", "", "{(}", "(", "{)}", ")", "{[}", "[", "{]}", "]")
		if got := plain.Replace(listing.Maths(m, i18n.English())); !strings.Contains(got, "\n"+want+"\n") {
			t.Errorf("%s gives\n%s\nwant the line\n%s", line, got, want)
		}
	}
}
