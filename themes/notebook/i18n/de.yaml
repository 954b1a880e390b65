# German. Model-written from en.yaml, which says what each message is for; no native speaker has checked it.
# The reader is Sie. The terms are the field's own, not the English lessons' pictures. Walker: Kette. Step: Iteration.
# Pile: Ziehungen, which may be of a prior. Height: Zieldichte. Nudge: Vorschlagsbreite.

range: "{{.Low}} bis {{.High}}"
value_true: wahr
value_false: falsch

frame_skip: Zum Inhalt springen
frame_site: Website
frame_draft: Entwurf
frame_date: "{{.Day}}.{{.Month}}.{{.Year}}"
frame_tags: Schlagwörter
frame_contents: Inhalt
frame_pages:
  one: "{{.Count}} Seite"
  other: "{{.Count}} Seiten"
frame_neighbours: Vorige und nächste Seite
frame_previous: Zurück
frame_next: Weiter
frame_colophon: Erstellt mit wander, das die Ergebnisse beim Bau der Website aus Ketten mit festem Seed berechnet.
lost_text: Die Kette hat diese Adresse vorgeschlagen, doch die Dichte ist hier null. Der Vorschlag wird abgelehnt, und es geht zurück.
lost_home: Zur Startseite

callout_note: Hinweis
callout_tip: Tipp
callout_important: Wichtig
callout_warning: Warnung
callout_caution: Vorsicht
markdown_table: Tabelle
markdown_formula: Formel
figure_number: "Abbildung {{.Number}}"
title_site: Lektionen
title_tags: Schlagwörter
title_lost: Seite nicht gefunden

ask_name: "Frage {{.Number}}"
ask_title: Ihr Tipp
ask_place: "{{.Number}} von {{.Total}}"
ask_right: Richtig.
ask_wrong: Nicht ganz.
ask_answer: Antwort
ask_check: Prüfen
ask_show: Antwort zeigen
ask_unread: "Geben Sie eine Zahl ein, etwa {{.Example}}."
ask_margin: "Alles von {{.Low}} bis {{.High}} zählt."
ask_restart: Neu beginnen

steer_name: Einstellungen zum Ausprobieren
steer_reset: Zurücksetzen

script_tally: "{{.Count}} von {{.Total}} beantwortet"
script_score: "{{.Answered}} von {{.Total}} beantwortet, {{.Count}} richtig"
script_first: Ihr erster Tipp
script_first_typed: "Ihr erster Tipp: {{.Call}}"
script_copy: Kopieren
script_copied: Kopiert
script_selected: Markiert
script_loading: Wird geladen …
script_failed: Laden fehlgeschlagen. Zum Wiederholen tippen.
script_chart: Diagramm. Die Pfeiltasten links und rechts lesen seine Werte vor.
script_tip: "{{.Label}}: {{.Value}}"
script_stride: "+{{.Count}}"
script_stride_name:
  one: "{{.Count}} Iteration weiter"
  other: "{{.Count}} Iterationen weiter"

chart_moved_alt: "{{.Y}} gegen {{.X}}. Die Zahlen folgen nach dem Diagramm."
figure_range: "Zentrales Intervall ({{.Level}})"
figure_mean: Mittelwert
figure_step: Iteration
figure_accept: Akzeptanzrate
figure_has: "{{.Value}} hat {{.Amount}}"
figure_truth:
  one: Wahrer Wert
  other: Wahre Werte
figure_beyond: "Außerhalb des Diagramms: {{.Share}}"
figure_grid:
  one: "{{.Count}} Gitterwert"
  other: "{{.Count}} Gitterwerte"
figure_told: "{{.Label}}: {{.Value}}"
figure_diverged: "{{.Label}} (divergiert)"
figure_divergences:
  one: "{{.Count}} Divergenz"
  other: "{{.Count}} Divergenzen"
figure_some_divergences: "{{.Shown}} von {{.Count}} Divergenzen"
figure_median: Median
figure_mean_alt: "Mittelwert {{.Value}}, zentrales Intervall ({{.Level}}) von {{.Range}}."
figure_median_alt: "Median {{.Value}}, zentrales Intervall ({{.Level}}) von {{.Range}}."
figure_data: Beobachtet
figure_from_data: Aus den Daten
figure_chain: "Kette {{.Name}}"
figure_divergences_alt:
  one: "{{.Count}} Iteration ist divergiert."
  other: "{{.Count}} Iterationen sind divergiert."
figure_told_alt: "{{.Label}}: {{.Value}}."
histogram_share: Relative Häufigkeit
histogram_share_of_steps: Anteil der Ziehungen
histogram_pile: Ziehungen
histogram_exact: Exakte Verteilung
histogram_named: "{{.Label}} ({{.Name}})"
histogram_alt: "Histogramm: {{.Label}}."
histogram_values_alt: "Histogramm für {{.Label}}: {{.Values}}."
histogram_other_alt: "Dazu gezeichnet: {{.Name}}."
histogram_prior: A-priori-Verteilung
histogram_prior_beyond: "A-priori-Verteilung außerhalb des Diagramms: {{.Share}}"
trace_walker: "Kette {{.Number}}"
trace_burn:
  one: "Burn-in: erste Iteration, verworfen"
  other: "Burn-in: {{.Count}} Iterationen, verworfen"
trace_alt:
  one: "Traceplot von {{.Label}} über {{.Count}} Iteration."
  other: "Traceplot von {{.Label}} über {{.Count}} Iterationen."
trace_walker_alt: "Kette {{.Number}} läuft von {{.First}} nach {{.Last}} und bleibt im Bereich von {{.Range}}."
curve_axis: Zieldichte (Maximum = 1)
curve_height: Relative Dichte
curve_peak: "Modus, bei {{.Value}}"
curve_visits: "{{.Count}} der Ziehungen"
curve_alt: "Die Zieldichte über {{.Label}} von {{.Range}}: Ihr Maximum liegt nahe {{.Peak}}."
curve_visits_alt: "Die Ziehungen reichen von {{.Range}}."
islands_sizes: "{{.Sizes}}, unter jeder Insel"
islands_alt:
  one: "Eine Insel. {{.Sizes}} nach {{.Label}}: {{.Values}}."
  other: "Eine Reihe von {{.Count}} Inseln. {{.Sizes}} nach {{.Label}}: {{.Values}}."
walk_axis: Anzahl der Besuche
walk_steps: Besuche
walk_from: Zustand
walk_proposal: Vorschlag
walk_ratio: Quotient
walk_random: Zufall u
walk_verdict: Entscheidung
walk_ready: Bereit für die erste Iteration.
walk_no_height: "Abgelehnt: Dichte dort null."
walk_uphill: "Akzeptiert: Quotient ≥ 1."
walk_under: "Akzeptiert: u unter dem Quotienten."
walk_over: "Abgelehnt: u über dem Quotienten."
walk_corrected: Dieser Quotient enthält die Hastings-Korrektur für die Vorschlagsverteilung
walk_pile_alt: "Das Histogramm nach Iteration {{.Step}}."
walk_tallest_alt: "Seine höchste Säule, bei {{.Value}}, zählt {{.Count}}."
walk_sea: Meer
walk_at_sea: "Abgelehnt: Dort ist nur Meer."
walk_momentum: Der Quotient berücksichtigt auch die kinetische Energie
walk_diverged: "Abgelehnt: Trajektorie divergiert."
walk_gibbs: "Akzeptiert: Gibbs lehnt nie ab."
walk_nuts: NUTS zieht aus der Trajektorie.
scatter_first: Erste Iteration
scatter_shown: "{{.Shown}} von {{.Count}} Punkten gezeigt"
scatter_alt:
  one: "{{.Y}}, von {{.YRange}}, gegen {{.X}}, von {{.XRange}}: {{.Count}} Punkt."
  other: "{{.Y}}, von {{.YRange}}, gegen {{.X}}, von {{.XRange}}: {{.Count}} Punkte."
scatter_truth_alt: "{{.Name}}: {{.X}} und {{.Y}}."
scatter_joined: "{{.Shown}} von {{.Count}} Zuständen verbunden"
sweep_nudge: Vorschlagsbreite
sweep_steps: Iterationen
sweep_burn: Burn-in
sweep_seed: Seed
sweep_mean: Mittel der Ziehungen
predict_span: "{{.Label}}: {{.Range}}"
predict_outside: Extrapolation; die Daten umfassen nur
predict_within: Im Bereich der Daten
predict_undefined: Hier kein Wert
band_known: Bereich der Daten
band_alt: "Das zentrale Intervall ({{.Level}}) von {{.Y}} gegen {{.X}}."
band_at_alt: "Bei {{.Value}} reicht es von {{.Range}}."
band_lines:
  one: "{{.Count}} Ziehung"
  other: "{{.Count}} Ziehungen"
band_others: "Die Punkte unterscheiden sich auch in: {{.Labels}}"
band_data_alt:
  one: "Der einzige beobachtete Punkt liegt bei {{.Value}}."
  other: "Die {{.Count}} beobachteten Punkte reichen von {{.Range}}."
forest_centre: "{{.Value}} ({{.Range}})"
forest_shown: "{{.Shown}} von {{.Count}} Zeilen gezeigt"
forest_alt:
  one: "Forest-Plot mit {{.Count}} Zeile und ihrem zentralen Intervall ({{.Level}})."
  other: "Forest-Plot mit {{.Count}} Zeilen, jede mit ihrem zentralen Intervall ({{.Level}})."
forest_row_alt: "{{.Name}}. {{.Numbers}}."
pairs_shown: "{{.Shown}} von {{.Count}} Parametern gezeigt"
pairs_alt: "{{.Count}} Parameter, paarweise gegeneinander."
pairs_correlation_alt: "{{.X}} und {{.Y}} haben eine Korrelation von {{.Value}}."
pairs_each_alt: "Histogramm: {{.Label}}."
acf_lag: Lag
acf_value: Autokorrelation
acf_axis: "Autokorrelation: {{.Label}}"
acf_alt: "Autokorrelation von {{.Label}}, bis Lag {{.Count}}."
acf_name_alt: "Für {{.Name}}."
acf_lag_alt: "Bei Lag {{.Lag}} beträgt sie {{.Value}}."
replicas_all: Simuliert
replicas_sets:
  one: "{{.Count}} simulierter Datensatz"
  other: "{{.Count}} simulierte Datensätze"
replicas_share: Anteil der Simulationen
replicas_rows: Relative Häufigkeit
replicas_by_row: Simuliert, Zeile für Zeile
replicas_density: Dichte
replicas_above: "{{.Share}} der Datensätze liegen mindestens so hoch"
replicas_above_alt: "{{.Name}}: {{.Value}}. {{.Share}} der simulierten Datensätze liegen mindestens so hoch."
replicas_alt: "{{.Label}}, beobachtet und in {{.Count}} simulierten Datensätzen. Die beobachteten Werte reichen von {{.Range}}, bei einem Mittelwert von {{.Mean}}. Die Datensätze haben Mittelwerte von {{.Means}}, Minima von {{.Lows}} und Maxima von {{.Highs}}."
contour_height: "Höhenlinien: {{.Shares}} der Zielverteilung"
contour_pile: "Höhenlinien: {{.Shares}} der Ziehungen"
contour_on: "{{.Label}} (Höhenlinie für {{.Share}})"
contour_start: Start
contour_refused: Abgelehnt
contour_metropolis: Vorschlag
contour_gibbs: Je ein Parameter
contour_hmc: Leapfrog-Trajektorie
contour_nuts: Leapfrog-Trajektorie
contour_height_alt: "Höhenlinien der Zieldichte über {{.X}} und {{.Y}}."
contour_pile_alt: "Höhenlinien der Dichte der Ziehungen von {{.X}} und {{.Y}}."
contour_region_alt: "Die Linie, die {{.Share}} umfasst, reicht bei {{.X}} von {{.XRange}} und bei {{.Y}} von {{.YRange}}."
contour_way_alt:
  one: "In {{.Count}} Iteration läuft die Kette von {{.FromX}} und {{.FromY}} nach {{.ToX}} und {{.ToY}}. Zustandswechsel: {{.Moves}}."
  other: "In {{.Count}} Iterationen läuft die Kette von {{.FromX}} und {{.FromY}} nach {{.ToX}} und {{.ToY}}. Zustandswechsel: {{.Moves}}."
player_step: Schritt
player_play: Start
player_run: Start
player_pause: Pause
player_end: Ende
player_reset: Anfang
player_drop: Burn-in verwerfen

table_data: "Daten von {{.Model}}"
table_summary: "Übersicht über {{.Chain}}"
table_unknown: Param.
table_mean: Mittel
table_median: "Median {{.Value}}"
table_range: "Zentrale {{.Level}}"
table_ess: ESS
table_rhat: R-hat
table_rows: "Insgesamt {{.Count}} Zeilen."
table_first_rows:
  one: "Die erste von {{.All}} Zeilen."
  other: "Die ersten {{.Count}} von {{.All}} Zeilen."
table_first_unknowns:
  one: "Der erste von {{.All}} Parametern. Über alle ist die kleinste ESS {{.ESS}} und das größte R-hat {{.Rhat}}."
  other: "Die ersten {{.Count}} von {{.All}} Parametern. Über alle ist die kleinste ESS {{.ESS}} und das größte R-hat {{.Rhat}}."

steer_rows: Datenzeilen
steer_seed: Seed
steer_steps: Iterationen
steer_burn: Burn-in
steer_method: Verfahren
steer_step_size: Schrittweite
steer_leapfrogs: Leapfrog-Schritte
steer_nudge: Vorschlagsbreite
steer_nudge_of: "Vorschlagsbreite für {{.Label}}"
steer_start: Startwert
steer_start_of: "Startwert für {{.Label}}"
steer_unmixed: Mit diesen Einstellungen ist die Kette nicht konvergiert. Ihre Ergebnisse sind nicht verlässlich.
steer_impossible: "Unmögliche Einstellungen: Es gibt nichts zu zeigen."

listing_otherwise: sonst
listing_simulate: simuliere
listing_prints: "Die Ausgabe:"
listing_data: Die Daten dazu, als JSON
listing_moved: "angenommen: {{.Moves}} von {{.Steps}}"
listing_summary: "{{.Name}} Mittelwert {{.Mean}}, {{.Low}} bis {{.High}}"
listing_slope: Nach einem winzigen imaginären Schritt ist der Imaginärteil der Log-Dichte die Ableitung mal diesen Schritt.
