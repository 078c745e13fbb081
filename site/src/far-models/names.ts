/** Finding a feature by the name that a reader gives. A name that is only similar is never a match. */

/** Other names of well-known breast cancer genes. They count only if a table lacks the name itself. */
const ALIASES = new Map(
  Object.entries({
    ERBB2: ["her2", "her-2", "neu", "her2/neu"],
    EGFR: ["her1", "erbb1"],
    ERBB3: ["her3"],
    ERBB4: ["her4"],
    ESR1: ["er"],
    PGR: ["pr"],
    MKI67: ["ki67", "ki-67"],
    TP53: ["p53"],
    CDKN1A: ["p21"],
    CDKN1B: ["p27"],
    CDKN2A: ["p16"],
    CDK1: ["cdc2"],
    MYC: ["c-myc"],
  }).flatMap(([gene, aliases]) => aliases.map((alias) => [alias, gene] as const)),
);

export class Names {
  private readonly folded: string[];

  constructor(readonly names: string[]) {
    this.folded = names.map((name) => name.toLowerCase());
  }

  /** The place of this name: as written, else in the one other case that it has, else by an alias. */
  find(asked: string): number | null {
    const text = asked.trim().toLowerCase();
    const first = this.folded.indexOf(text);
    const places = [
      this.names.indexOf(asked),
      this.names.indexOf(asked.trim()),
      first === this.folded.lastIndexOf(text) ? first : -1,
      first < 0 && ALIASES.has(text) ? this.names.indexOf(ALIASES.get(text) as string) : -1,
    ];
    return places.find((place) => place >= 0) ?? null;
  }

  /** The names that hold this text: those that start with it first, and then the shortest. */
  containing(asked: string): number[] {
    const text = asked.trim().toLowerCase();
    const cost = this.folded.map((name) => (name.startsWith(text) ? 0 : 1000) + name.length);
    return [...this.folded.keys()]
      .filter((at) => this.folded[at].includes(text))
      .sort((a, b) => cost[a] - cost[b]);
  }
}
