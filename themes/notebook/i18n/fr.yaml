# French. Model-written from en.yaml, which says what each message is for; no native speaker has checked it.
# The reader is vous. The terms are the field's own, not the English lessons' pictures. Walker: chaîne. Step: itération.
# Pile: tirages, which may be of a prior. Height: densité cible. Burn-in: chauffe. Nudge: pas de proposition.
# The space before a colon is a no-break one. No label follows de, which would have to elide before a vowel.

range: "{{.Low}} à {{.High}}"
value_true: vrai
value_false: faux

frame_skip: Aller au contenu
frame_site: Site
frame_draft: Brouillon
frame_date: "{{.Day}}/{{.Month}}/{{.Year}}"
frame_tags: Mots-clés
frame_contents: Sommaire
frame_pages:
  one: "{{.Count}} page"
  other: "{{.Count}} pages"
frame_neighbours: Pages précédente et suivante
frame_previous: Précédent
frame_next: Suivant
frame_colophon: Réalisé avec wander, qui calcule les résultats à la construction du site, à partir de chaînes à graine fixée.
lost_text: "La chaîne a proposé cette adresse, mais la densité y est nulle. La proposition est rejetée : retour au point précédent."
lost_home: Aller à l’accueil

callout_note: Remarque
callout_tip: Astuce
callout_important: Important
callout_warning: Avertissement
callout_caution: Attention
markdown_table: Tableau
markdown_formula: Formule
figure_number: "Figure {{.Number}}"
title_site: Leçons
title_tags: Mots-clés
title_lost: Page introuvable

ask_name: "Question {{.Number}}"
ask_title: À vous de prédire
ask_place: "{{.Number}} sur {{.Total}}"
ask_right: Bonne réponse.
ask_wrong: Pas tout à fait.
ask_answer: Réponse
ask_check: Vérifier
ask_show: Voir la réponse
ask_unread: "Saisissez un nombre, par exemple {{.Example}}."
ask_margin: "Toute valeur de {{.Low}} à {{.High}} convient."
ask_restart: Recommencer

steer_name: Réglages à essayer
steer_reset: Rétablir

script_tally:
  one: "{{.Count}} réponse sur {{.Total}}"
  other: "{{.Count}} réponses sur {{.Total}}"
script_score:
  one: "Réponses : {{.Answered}} sur {{.Total}}, dont {{.Count}} juste"
  other: "Réponses : {{.Answered}} sur {{.Total}}, dont {{.Count}} justes"
script_first: Votre première réponse
script_first_typed: "Votre première réponse : {{.Call}}"
script_copy: Copier
script_copied: Copié
script_selected: Sélectionné
script_loading: Chargement…
script_failed: Échec du chargement. Touchez pour réessayer.
script_chart: Graphique. Les flèches gauche et droite en lisent les valeurs.
script_tip: "{{.Label}} : {{.Value}}"
script_stride: "+{{.Count}}"
script_stride_name:
  one: "Avancer de {{.Count}} itération"
  other: "Avancer de {{.Count}} itérations"

chart_moved_alt: "{{.Y}} en fonction de {{.X}}. Les valeurs suivent le graphique."
figure_range: "Intervalle central à {{.Level}}"
figure_mean: Moyenne
figure_step: Itération
figure_accept: Taux d’acceptation
figure_has: "{{.Amount}} pour {{.Value}}"
figure_truth:
  one: Vraie valeur
  other: Vraies valeurs
figure_beyond: "Hors du graphique : {{.Share}}"
figure_grid:
  one: "{{.Count}} point de grille"
  other: "{{.Count}} points de grille"
figure_told: "{{.Label}} : {{.Value}}"
figure_diverged: "{{.Label}} (divergence)"
figure_divergences:
  one: "{{.Count}} divergence"
  other: "{{.Count}} divergences"
figure_some_divergences: "{{.Shown}} divergences sur {{.Count}}"
figure_median: Médiane
figure_mean_alt: "Moyenne {{.Value}}, intervalle central à {{.Level}} de {{.Range}}."
figure_median_alt: "Médiane {{.Value}}, intervalle central à {{.Level}} de {{.Range}}."
figure_data: Observations
figure_from_data: D’après les données
figure_chain: "Chaîne {{.Name}}"
figure_divergences_alt:
  one: "{{.Count}} itération a divergé."
  other: "{{.Count}} itérations ont divergé."
figure_told_alt: "{{.Label}} : {{.Value}}."
histogram_share: Fréquence
histogram_share_of_steps: Fréquence des tirages
histogram_pile: Tirages
histogram_exact: Loi exacte
histogram_named: "{{.Label}} ({{.Name}})"
histogram_alt: "Histogramme : {{.Label}}."
histogram_values_alt: "Histogramme pour {{.Label}} : {{.Values}}."
histogram_other_alt: "Également tracé : {{.Name}}."
histogram_prior: Loi a priori
histogram_prior_beyond: "Loi a priori hors du graphique : {{.Share}}"
trace_walker: "Chaîne {{.Number}}"
trace_burn:
  one: "Chauffe : première itération, écartée"
  other: "Chauffe : {{.Count}} itérations écartées"
trace_alt:
  one: "Trace sur {{.Count}} itération : {{.Label}}."
  other: "Trace sur {{.Count}} itérations : {{.Label}}."
trace_walker_alt: "La chaîne {{.Number}} va de {{.First}} à {{.Last}}, sur une plage de {{.Range}}."
curve_axis: Densité cible (maximum = 1)
curve_height: Densité relative
curve_peak: "Mode, en {{.Value}}"
curve_visits: "{{.Count}} des tirages"
curve_alt: "La densité cible en fonction de {{.Label}}, de {{.Range}} : elle est maximale vers {{.Peak}}."
curve_visits_alt: "Les tirages vont de {{.Range}}."
islands_sizes: "{{.Sizes}}, sous chaque île"
islands_alt:
  one: "Une île. {{.Sizes}} par {{.Label}} : {{.Values}}."
  other: "Une rangée de {{.Count}} îles. {{.Sizes}} par {{.Label}} : {{.Values}}."
walk_axis: Nombre de visites
walk_steps: Visites
walk_from: Position
walk_proposal: Proposition
walk_ratio: Rapport
walk_random: Tirage u
walk_verdict: Décision
walk_ready: Prêt pour la première itération.
walk_no_height: "Rejet : la densité y est nulle."
walk_uphill: "Acceptation : rapport ≥ 1."
walk_under: "Acceptation : u sous le rapport."
walk_over: "Rejet : u dépasse le rapport."
walk_corrected: Ce rapport inclut la correction de Hastings, due à la loi de proposition
walk_pile_alt: "L’histogramme après l’itération {{.Step}}."
walk_tallest_alt: "Sa plus haute barre, en {{.Value}}, a un effectif de {{.Count}}."
walk_sea: Mer
walk_at_sea: "Rejet : il n’y a là que la mer."
walk_momentum: Le rapport tient aussi compte de l’énergie cinétique
walk_diverged: "Rejet : la trajectoire a divergé."
walk_gibbs: "Acceptation : toujours, avec Gibbs."
walk_nuts: NUTS tire un point de sa trajectoire.
scatter_first: Première itération
scatter_shown: "{{.Shown}} points affichés sur {{.Count}}"
scatter_alt:
  one: "{{.Y}}, de {{.YRange}}, selon {{.X}}, de {{.XRange}} : {{.Count}} point."
  other: "{{.Y}}, de {{.YRange}}, selon {{.X}}, de {{.XRange}} : {{.Count}} points."
scatter_truth_alt: "{{.Name}} : {{.X}} et {{.Y}}."
scatter_joined: "{{.Shown}} positions reliées sur {{.Count}}"
sweep_nudge: Pas de proposition
sweep_steps: Nombre d’itérations
sweep_burn: Itérations de chauffe
sweep_seed: Graine
sweep_mean: Moyenne des tirages
predict_span: "{{.Label}} : {{.Range}}"
predict_outside: "Extrapolation : les données couvrent"
predict_within: Dans l’étendue des données
predict_undefined: Aucune valeur ici
band_known: Étendue des données
band_alt: "L’intervalle central à {{.Level}} pour {{.Y}}, en fonction de {{.X}}."
band_at_alt: "En {{.Value}}, il va de {{.Range}}."
band_lines:
  one: "{{.Count}} tirage"
  other: "{{.Count}} tirages"
band_others: "Les points diffèrent aussi par : {{.Labels}}"
band_data_alt:
  one: "Le seul point observé se trouve en {{.Value}}."
  other: "Les {{.Count}} points observés vont de {{.Range}}."
forest_centre: "{{.Value}} ({{.Range}})"
forest_shown: "{{.Shown}} lignes affichées sur {{.Count}}"
forest_alt:
  one: "Graphique en forêt de {{.Count}} ligne, avec son intervalle central à {{.Level}}."
  other: "Graphique en forêt de {{.Count}} lignes, chacune avec son intervalle central à {{.Level}}."
forest_row_alt: "{{.Name}}. {{.Numbers}}."
pairs_shown: "{{.Shown}} paramètres affichés sur {{.Count}}"
pairs_alt: "{{.Count}} paramètres, croisés deux à deux."
pairs_correlation_alt: "{{.X}} et {{.Y}} ont une corrélation de {{.Value}}."
pairs_each_alt: "Histogramme : {{.Label}}."
acf_lag: Décalage
acf_value: Autocorrélation
acf_axis: "Autocorrélation : {{.Label}}"
acf_alt: "Autocorrélation pour {{.Label}}, jusqu’au décalage {{.Count}}."
acf_name_alt: "Pour {{.Name}}."
acf_lag_alt: "Au décalage {{.Lag}}, elle vaut {{.Value}}."
replicas_all: Simulations
replicas_sets:
  one: "{{.Count}} jeu simulé"
  other: "{{.Count}} jeux simulés"
replicas_share: Fréquence des jeux simulés
replicas_rows: Fréquence
replicas_by_row: Simulations, ligne par ligne
replicas_density: Densité
replicas_above: "{{.Share}} des jeux atteignent ou dépassent cette valeur"
replicas_above_alt: "{{.Name}} : {{.Value}}. {{.Share}} des jeux simulés atteignent ou dépassent cette valeur."
replicas_alt: "{{.Label}}, dans les observations et dans {{.Count}} jeux simulés. Les valeurs observées vont de {{.Range}}, avec une moyenne de {{.Mean}}. Les jeux ont des moyennes de {{.Means}}, des minimums de {{.Lows}} et des maximums de {{.Highs}}."
contour_height: "Régions à {{.Shares}} de la loi cible"
contour_pile: "Régions à {{.Shares}} des tirages"
contour_on: "{{.Label}} (région à {{.Share}})"
contour_start: Départ
contour_refused: Rejet
contour_metropolis: Proposition
contour_gibbs: Un paramètre à la fois
contour_hmc: Trajectoire leapfrog
contour_nuts: Trajectoire leapfrog
contour_height_alt: "Courbes de niveau de la densité cible pour {{.X}} et {{.Y}}."
contour_pile_alt: "Courbes de niveau de la densité des tirages pour {{.X}} et {{.Y}}."
contour_region_alt: "La région à {{.Share}} s’étend de {{.XRange}} pour {{.X}}, et de {{.YRange}} pour {{.Y}}."
contour_way_alt:
  one: "En {{.Count}} itération, la chaîne va de {{.FromX}} et {{.FromY}} à {{.ToX}} et {{.ToY}}. Déplacements : {{.Moves}}."
  other: "En {{.Count}} itérations, la chaîne va de {{.FromX}} et {{.FromY}} à {{.ToX}} et {{.ToY}}. Déplacements : {{.Moves}}."
player_step: Un pas
player_play: Lancer
player_run: Lancer
player_pause: Pause
player_end: Fin
player_reset: Début
player_drop: Écarter la période de chauffe

table_data: "Données du modèle {{.Model}}"
table_summary: "Résumé de la chaîne {{.Chain}}"
table_unknown: Param.
table_mean: Moy.
table_median: "médiane {{.Value}}"
table_range: "Intervalle à {{.Level}}"
table_ess: ESS
table_rhat: R-hat
table_rows: "{{.Count}} lignes en tout."
table_first_rows:
  one: "La première ligne sur {{.All}}."
  other: "Les {{.Count}} premières lignes sur {{.All}}."
table_first_unknowns:
  one: "Le premier paramètre sur {{.All}}. Sur l’ensemble, le plus petit ESS vaut {{.ESS}} et le plus grand R-hat {{.Rhat}}."
  other: "Les {{.Count}} premiers paramètres sur {{.All}}. Sur l’ensemble, le plus petit ESS vaut {{.ESS}} et le plus grand R-hat {{.Rhat}}."

steer_rows: Lignes de données
steer_seed: Graine
steer_steps: Nombre d’itérations
steer_burn: Itérations de chauffe
steer_method: Méthode
steer_step_size: Pas d’intégration
steer_leapfrogs: Nombre de pas leapfrog
steer_nudge: Pas de proposition
steer_nudge_of: "Pas de proposition pour {{.Label}}"
steer_start: Valeur initiale
steer_start_of: "Valeur initiale pour {{.Label}}"
steer_unmixed: "Avec ces réglages, la chaîne n’a pas convergé : ses résultats ne sont pas fiables."
steer_impossible: "Ces réglages sont impossibles : il n’y a rien à montrer."

listing_otherwise: sinon
listing_simulate: simuler
listing_prints: "Sortie :"
listing_data: Ses données, en JSON
listing_moved: "déplacements : {{.Moves}} sur {{.Steps}}"
listing_summary: "{{.Name}} moyenne {{.Mean}}, de {{.Low}} à {{.High}}"
listing_slope: Après un minuscule pas imaginaire, la partie imaginaire de la log-densité vaut la dérivée fois ce pas.
