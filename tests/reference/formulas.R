# R's fits of many kinds of formula to one made-up table.
# Usage, from this folder: Rscript formulas.R   (needs car and jsonlite); writes formulas_r.json.
set.seed(1)
n <- 48
d <- data.frame(
  x = round(runif(n, 1, 9), 2), z = round(rnorm(n), 2), w.kg = round(rexp(n) + 0.1, 2),
  dose = sample(c(2, 10, 5), n, TRUE), g = rep(c("low", "High", "mid"), 16),
  h = sample(c("u", "v"), n, TRUE), b = runif(n) < 0.5)
d$g <- factor(d$g, c("High", "low", "mid"))
d$y <- round(20 + d$x + 2 * d$z * d$b + as.integer(d$g) + rnorm(n), 2)
new <- d[c(3, 11, 20), ]
new$x <- new$x + 0.5

formulas <- c(
  "y ~ .", "y ~ . - h - dose", "log(y) ~ . - g", "y ~ 1", "y ~ x - 1", "y ~ 0 + x + z",
  "y ~ x:z + x + z", "y ~ z:x + x", "y ~ x * g", "y ~ g * x", "y ~ g * h", "y ~ g * h * x",
  "y ~ x:g", "y ~ x + x:g", "y ~ g + x:g", "y ~ g / x", "y ~ g / h", "y ~ g + h %in% g",
  "y ~ g + g:h + g:b - 1", "y ~ 0 + g:h", "y ~ (x + z + g)^2", "y ~ (x + z) * (g + h)",
  "y ~ x * z * w.kg - x:z:w.kg", "y ~ b", "y ~ b:x", "y ~ b * x", "y ~ 0 + b", "y ~ 0 + x + g + h",
  "y ~ I(b * x)", "y ~ x + I(x^2) + I(x**3)", "y ~ I(-x^2) + I(2^z)", "y ~ I(x / w.kg) + I(1 / x)",
  "y ~ log(w.kg) + sqrt(x) + exp(z)", "y ~ log(x, 2) + log10(w.kg) + abs(z)",
  "y ~ log(x, base = 10) + log1p(w.kg) + sin(z)", "y ~ scale(x) + scale(z, scale = FALSE)",
  "y ~ scale(x, center = FALSE)", "y ~ poly(x, 3)", "y ~ poly(x, 2) * g",
  "y ~ poly(x, degree = 2, raw = TRUE)", "y ~ factor(dose) + x", "y ~ as.factor(dose) * z",
  "y ~ relevel(g, ref = 'mid') + x", "y ~ I(x > 5) + z", "y ~ I(x > 3 & z < 0.5 | !b)",
  "y ~ I(g == 'low') + I(dose %% 2)", "sqrt(y) ~ x", "I(y / x) ~ z", "y / x ~ z", "y^2 ~ z",
  "y ~ x %in% g", "y ~ x * z %in% g", "y ~ sin(2 * pi * x / 12) + I(b == TRUE)",
  "y ~ as.numeric(b):x + I(x %/% 3) + I((2 * dose) %% 3)", "b ~ x + z", "y ~ `w.kg` + x",
  "y ~ relevel(g, ref = 3)", "y ~ relevel(factor(dose), ref = 3)", "y ~ relevel(factor(dose), '5')",
  "y ~ factor(g, levels = c('low', 'mid', 'none', 'High')) * x", "y ~ factor(dose, c(10, 2, 5))",
  "y ~ factor(dose, labels = c('some', 'some', 'much'))", "y ~ factor(b, levels = c(TRUE, FALSE))",
  "y ~ as.numeric(factor(g, levels = c('low', 'none', 'mid', 'High'))) + x", "y ~ as.numeric(factor(h))",
  "y ~ as.numeric(as.character(factor(dose)))", "y ~ factor(as.character(dose))",
  "y ~ I(2 * (g == 'low')) + x", "y ~ x + +z + -1")

describe <- function(text) {
  m <- lm(as.formula(text), d)
  slopes <- length(attr(terms(m), "term.labels")) > 0
  list(formula = text, terms = I(attr(terms(m), "term.labels")), coef = I(unname(coef(m))),
       se = I(unname(sqrt(diag(vcov(m))))), sequential = I(anova(m)$`Sum Sq`),
       partial = if (slopes) I(car::Anova(m, type = 2)$`Sum Sq`),
       vif = if (length(attr(terms(m), "term.labels")) > 1 && attr(terms(m), "intercept"))
         unname(as.matrix(suppressMessages(car::vif(m)))[, 1]),
       interval = unname(predict(m, new, interval = "prediction")))
}
out <- list(data = as.list(d), new = as.list(new), fits = lapply(formulas, describe))
jsonlite::write_json(out, "formulas_r.json", digits = NA, auto_unbox = TRUE, null = "null")
