"""From yields to features to a walk-forward model: do past factor scores forecast the next day's level score?"""

import eigencurve as ec
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import TimeSeriesSplit

yields = ec.snapshot()
# Each score comes from a fit that ends before its date, so no feature knows the future.
scores = ec.scores(yields, window=504, step=21)[["level", "slope", "curvature"]]

features = scores.join(scores.rolling(21).mean().add_suffix("_month"))
table = features.assign(target=scores["level"].shift(-1)).dropna()

for train, test in TimeSeriesSplit(n_splits=5).split(table):
    past, future = table.iloc[train], table.iloc[test]
    model = Ridge(alpha=100).fit(past[features.columns], past["target"])
    skill = r2_score(future["target"], model.predict(future[features.columns]))
    print(f"{future.index[0]:%Y-%m-%d} to {future.index[-1]:%Y-%m-%d}: out-of-sample R-squared {skill:+.4f}")

print("An R-squared near zero or below it means no skill, which is what honest features usually show.")
