// Put the sections that define what was searched for above Sphinx's own results.

// Sphinx would search for the s of "Cook's" as a word, and mark every s on the page that it finds.
const splitIntoWords = splitQuery;
splitQuery = (query) => splitIntoWords(query.replace(/['’]s\b/g, ""));

{
  const MOST = 4;
  const stemmer = new Stemmer();
  const asking = new Set(["a", "an", "the", "what", "is", "are", "of", "and"]);

  // "Cook’s Distances" and "cooks distance" give the same stems, and so do R² and "R squared".
  const stems = (text) =>
    text
      .toLowerCase()
      .replace(/(\^2|[- ]squared?)\b/g, "2")
      .normalize("NFKD")
      .replace(/\p{Mark}|['’]/gu, "")
      .replace(/ς/g, "σ")
      .replace(/(?<=\w{3}[iy])z(?=e|ing|ation)/g, "s")
      .split(/[^\p{Letter}\p{Number}]+/u)
      .filter((word) => word && !asking.has(word))
      .map((word) => stemmer.stemWord(word));

  const query = stems(new URLSearchParams(location.search).get("q") ?? "");

  // The term itself comes first, then terms that hold every word of the query.
  const matches = DEFINITIONS.map(([term, address, title]) => ({ term, address, title }))
    .map((entry) => ({ ...entry, words: stems(entry.term) }))
    .filter(({ words }) => query.length && query.every((word) => words.includes(word)))
    .sort((a, b) => (a.words.length > query.length) - (b.words.length > query.length))
    .filter((entry, at, all) => all.findIndex((other) => other.address === entry.address) === at);

  if (matches.length) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const list = make("ul", { className: "search" });
    for (const { term, address, title } of matches.slice(0, MOST)) {
      const item = list.appendChild(make("li"));
      item.append(make("a", { href: address, textContent: title }));
      item.append(make("p", { className: "context", textContent: term }));
    }
    const heading = make("h2", { className: "mlr-taught", textContent: "Where it is taught" });
    document.getElementById("search-results").prepend(heading, list);
  }
}
