package model_test

import (
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

func TestCodeHasTheNumbersThatReplaceItsConstants(t *testing.T) {
	m, err := fixture.Model(t, "s = 5 # wide\nmid=-2\na ~ normal(mid, s)", nil).With(model.Data{
		{Name: "s", Values: []float64{0.125}, Scalar: true}, {Name: "mid", Values: []float64{30}, Scalar: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	if want := "s = 0.125 # wide\nmid= 30\na ~ normal(mid, s)"; m.Code() != want {
		t.Errorf("got %q, want %q", m.Code(), want)
	}
}
