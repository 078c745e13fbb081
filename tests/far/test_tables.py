import gzip
import io
import json
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from precompute.far.tables.columns import Choice
from precompute.far.tables.layouts import read_table

GENES = [f"G{at}" for at in range(30)]
NUMBER_CASES = json.loads(Path(__file__).with_name("number-cases.json").read_bytes())
reusing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    """read(frame or text, **choice) saves it as a file and reads that."""

    def saved(content, name):
        text = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
        data = text.encode() if isinstance(text, str) else text
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return tmp_path / name

    def reading(content, name="t.csv", label="subtype", labels=None, **choice):
        labels_file = None if labels is None else saved(labels, "labels.csv")
        return read_table(saved(content, name), Choice(label, labels_file, **choice))

    return reading


def assert_holds(data, table, genes=GENES):
    assert data.features == genes
    np.testing.assert_array_equal(data.values, table[genes].to_numpy(np.float32))
    assert [data.classes[number] for number in data.labels] == list(table["subtype"])


def in_rows(table):
    return table.set_index("sample_id")[GENES].T.rename_axis("gene").reset_index()


@reusing_fixtures
@given(
    marks=st.sampled_from([",.", "\t.", ";.", ";,", "\t,", "|.", ",,"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    above=st.sampled_from(
        ["", "\ufeff", "My genes, 2024|n|n", "#a|n#b|n", "Title" + "|s" * 31 + "|n"]
    ),
    below=st.sampled_from(["", "|n|n", "|s" * 31 + "|n"]),
    quoting=st.sampled_from([0, 1]),
    name=st.sampled_from(["t.csv", "T.TXT", "t.tsv.gz"]),
    label=st.sampled_from(["subtype", "SUBTYPE"]),
)
def test_a_table_reads_the_same_however_it_was_saved(
    read, table, marks, ending, above, below, quoting, name, label
):
    separator, decimal = marks
    body = table.to_csv(index=False, sep=separator, decimal=decimal, quoting=quoting)
    body = "|n".join([*body.splitlines(), ""])
    above, below = (part.replace("|s", separator) for part in (above, below))
    data = read((above + body + below).replace("|n", ending), name, label)
    assert_holds(data, table)
    assert data.patients == list(table["sample_id"])


@reusing_fixtures
@given(st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(read, table, draws):
    text = table.iloc[:14, [0, 1, 2, 3, -1]].to_csv(index=False).encode()
    for _ in range(draws.draw(st.integers(1, 3))):
        at, cut = draws.draw(st.integers(0, len(text))), draws.draw(st.sampled_from([0, 1, 9, 999]))
        junk = draws.draw(st.sampled_from([b"", b'"', b",", b"\n", b"\xff", b"\0", b"#", b"e99"]))
        text = text[:at] + junk + text[at + cut :]
    with suppress(ValueError):
        data = read(text)
        assert data.values.shape == (len(data.labels), len(data.features))
        assert not np.isinf(data.values).any()


def test_parquet_with_an_index_and_r_with_row_names(read, table):
    assert_holds(read(table.set_index("sample_id").to_parquet(), "t.parquet"), table)
    text = table.to_csv(index=False, sep=" ").removeprefix("sample_id ")
    assert_holds(read(text), table)


@pytest.mark.parametrize("name", ["patient_id", "PatientID", "ID", "Sample No", "", "accession"])
@pytest.mark.parametrize("features", [(), ["*"]])
def test_an_id_is_never_a_feature(read, table, name, features):
    table["sample_id"] = np.arange(60) * 7 + 1000
    data = read(table.rename(columns={"sample_id": name}), features=features)
    assert_holds(data, table)
    assert any("as an ID" in note for note in data.notes)


def test_genes_with_names_like_ids_and_ages_are_kept(read, table):
    names = ["ID1", "BID", "AGER", "OS9", "ARID1A", *GENES[5:]]
    assert read(table.rename(columns=dict(zip(GENES, names, strict=True)))).features == names


@pytest.mark.parametrize(
    "name, values",
    [("Age", np.linspace(30, 80, 60)), ("chemo", np.arange(60) % 2), ("site", ["a", "b"] * 30)],
)
def test_a_clinical_column_never_slips_into_a_panel_of_genes(read, table, name, values):
    genes = [f"G{at}" for at in range(120)]
    more = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 90)).round(3), columns=genes[30:])
    table = pd.concat([table, more, pd.Series(values, name=name)], axis=1)
    with pytest.raises(ValueError, match=f"(?s)mixes kinds.*--exclude {name}"):
        read(table)
    for choice in {"exclude": [name]}, {"features": ["g*"]}, {"features": ["G0:G118,G119"]}:
        data = read(table, **choice)
        assert_holds(data, table, genes)
        assert f"Left out 1, as asked: {name}." in data.notes


def test_a_clinical_column_is_used_when_asked_for(read, table):
    assert read(table.assign(age=table["G0"] + 50), features=["G1", "age"]).features == [
        "G1",
        "age",
    ]


def test_missing_values_and_labels_are_reported(read, table):
    table = table.astype({"G1": object})
    table.loc[[0, 1, 2], "G1"] = ["NA", "", "#N/A"]
    table.loc[[58, 59], "subtype"] = ["", "NA"]
    data = read(table)
    assert np.argwhere(np.isnan(data.values)).tolist() == [[0, 1], [1, 1], [2, 1]]
    assert 'Left out 2 rows with no "subtype".' in data.notes
    assert any("3 missing values" in note for note in data.notes)


@pytest.mark.parametrize(
    "column, cell, message",
    [
        ("G4", "<0.1", '"G4" has the text "<0.1" for S07'),
        ("G4", "inf", '"G4" is infinite or too large for S07'),
        ("G4", "1,234", "decimals or thousands"),
        ("subtype", "luma", 'both "LumA" and "luma"'),
        ("subtype", "LumAA", r'Too few rows.*"LumAA" \(1\).*--drop-class'),
        ("sample_id", "S00", "--group sample_id"),
    ],
)
def test_a_bad_cell_is_refused_with_its_cause(read, table, column, cell, message):
    table = table.astype({column: object})
    table.loc[7, column] = cell
    with pytest.raises(ValueError, match=message):
        read(table)


@pytest.mark.parametrize(
    "change, choice, message",
    [
        (str, {"label": "subtyp"}, 't.csv has no column "subtyp"; did you mean "subtype"'),
        (str, {"label": "G1", "exclude": ["subtype"]}, "from 2 to 50 classes"),
        (str, {"features": ["H*"]}, r'No column of t.csv matches "H\*"'),
        (str, {"features": ["G1"]}, "1 feature; a study needs two"),
        (lambda text: text.replace("G2,", "G1,"), {}, "more than one feature called G1"),
        (lambda text: text.replace("Basal", "LumA"), {}, "1 distinct value"),
        (lambda text: text[:-40], {}, 'line 61, the row that starts "S59.*header has 32'),
        (lambda text: text.splitlines()[0], {}, "at least one row"),
        (lambda text: "", {}, "not a table"),
        (lambda text: text.encode("utf-16"), {}, "not UTF-8"),
        (lambda text: "a," * 300_000 + "b\n" + "1," * 300_000 + "1", {}, "The limits are"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(read, table, change, choice, message):
    with pytest.raises(ValueError, match=message):
        read(change(table.to_csv(index=False)), **choice)


@pytest.mark.parametrize(
    "written, message",
    [
        (lambda count: f"{count:,}", "decimals or thousands"),
        (lambda count: f"{count:,}".replace(",", "."), "decimals or thousands"),
    ],
)
def test_thousands_separators_are_never_misread(read, table, written, message):
    table[GENES] = (table[GENES].abs() * 1000).astype(int).map(written)
    with pytest.raises(ValueError, match=message):
        read(table)


@pytest.mark.parametrize("name", ["Total", "__too_low_aQual", "__not_aligned", "N_unmapped"])
def test_a_row_of_sums_is_not_a_gene(read, table, name):
    data = read(in_rows(table).replace("G29", name), labels=table[["sample_id", "subtype"]])
    assert_holds(data, table, GENES[:29])
    assert f"Left out as sums, which are not features: {name}." in data.notes


def test_a_group_is_neither_split_nor_a_feature(read, table):
    data = read(table.assign(mouse=np.arange(60) // 3), group="mouse")
    assert data.features == GENES and data.groups.tolist() == list(np.arange(60) // 3)


@pytest.mark.parametrize("genes_in_rows", [True, False])
def test_labels_are_joined_by_id_and_the_unmatched_are_reported(read, table, genes_in_rows):
    labels = table.loc[:2:-1, ["subtype", "sample_id"]]
    labels["sample_id"] = labels["sample_id"].str.lower()
    labels.loc[99] = "LumA", "S99"
    data = read(in_rows(table) if genes_in_rows else table.drop(columns="subtype"), labels=labels)
    assert_holds(data, table[2:])
    notes = " ".join(data.notes)
    assert "no match in labels.csv: S00 and S01" in notes and "not in t.csv: S99" in notes


def test_repeated_gene_rows_are_averaged_and_nameless_ones_left_out(read, table):
    genes = in_rows(table)
    genes.loc[[1, 2], "gene"] = "G0", ""
    genes.insert(0, "Entrez_Gene_Id", range(30))
    data = read(genes, labels=table[["sample_id", "subtype"]])
    assert data.features == ["G0", *GENES[3:]]
    assert data.values[:, 0] == pytest.approx((table["G0"] + table["G1"]) / 2, abs=1e-6)
    assert 'Left out 1 row with no "gene".' in data.notes


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda known: known.assign(sample_id="X" + known["sample_id"]), "No sample ID.*XS00"),
        (lambda known: pd.concat([known, known.assign(subtype="Her2")]), "S00 more than one"),
        (lambda known: known.assign(patient=np.arange(60) // 2), "--group patient"),
    ],
)
def test_labels_that_cannot_be_joined_are_refused(read, table, change, message):
    with pytest.raises(ValueError, match=message):
        read(in_rows(table), labels=change(table[["sample_id", "subtype"]]))


def test_the_public_metabric_table_is_stopped_with_the_way_to_choose(shared_data):
    path, label = shared_data / "METABRIC_RNA_Mutation.csv", "pam50_+_claudin-low_subtype"
    with pytest.raises(ValueError, match="--features brca1:ugt2b7 takes those 489"):
        read_table(path, Choice(label))
    assert read_table(path, Choice(label, features=["brca1:ugt2b7"])).values.shape == (1904, 489)


@pytest.mark.parametrize("case", NUMBER_CASES, ids=lambda case: "|".join(case["cells"]))
def test_numbers_are_read_as_the_lab_reads_them(read, case):
    cells = case["cells"] + case["cells"][:1] * (20 - len(case["cells"]))
    table = pd.DataFrame({"x": cells, "y": 5, "subtype": sorted("ab" * (len(cells) // 2))})
    if "values" in case:
        assert read(table).values[: len(case["cells"]), 0] == pytest.approx(case["values"])
    else:
        with pytest.raises(ValueError, match=re.escape(f'"{case["refused"]}"')):
            read(table)


@pytest.mark.parametrize("name", ["Age", "site", "proline"])
def test_a_small_table_may_mix_kinds_of_column(read, table, name):
    table[name] = ["a", "b", "c"] * 20 if name == "site" else np.arange(60) % 13 * 20
    assert read(table).features == [*GENES, name]
    with pytest.raises(ValueError, match="--exclude survival_months"):
        read(table.assign(survival_months=table["G0"] + 50))


@reusing_fixtures
@given(st.integers(0, 57), st.integers(0, 59), st.sampled_from([0, 5, 32]))
def test_a_stray_quote_never_swallows_rows(read, table, opens, closes, place):
    noted = table.copy()
    notes = ["OPEN" if row == opens else "SHUT" if row == closes else "fine" for row in range(60)]
    noted.insert(place, "note", notes)
    text = noted.to_csv(index=False).replace("OPEN", '"limp').replace("SHUT", '5 ft 2"')
    with pytest.raises(ValueError, match=f"line {opens + 2} opens a quote"):
        read(text, exclude=["note"])


def test_a_note_may_have_line_breaks_and_commas(read, table):
    assert_holds(read(table.assign(note="limp, 3 days,\nthen fine")), table)


@pytest.mark.parametrize("label", ["0", "LumA", "subtype"])
def test_a_table_with_no_header_is_refused(read, table, label):
    for columns in GENES[:8], GENES[:3]:
        with pytest.raises(ValueError, match="It has no header: line 1"):
            read(table[[*columns, "subtype"]].to_csv(index=False, header=False), label=label)


@pytest.mark.parametrize("names", [np.arange(30) * 0.5 + 400.25, np.arange(30) * 7919 % 101 + 2])
def test_features_may_be_named_by_numbers(read, table, names):
    names = list(map(str, names))
    assert read(table.rename(columns=dict(zip(GENES, names, strict=True)))).features == names


@pytest.mark.parametrize("first", [0, 1])
def test_labels_are_never_joined_on_row_numbers(read, table, first):
    def numbered(frame):
        return frame.set_axis(range(first, first + len(frame))).to_csv()

    labels = table[["sample_id", "subtype"]].sample(frac=1, random_state=0)
    genes = table.drop(columns="subtype")
    assert_holds(read(numbered(genes), labels=numbered(labels)), table)
    assert_holds(read(numbered(genes), labels=numbered(labels[labels.index > 4])), table[5:])
    with pytest.raises(ValueError, match="Row numbers do not count"):
        read(numbered(genes), labels=numbered(labels.assign(sample_id="X" + labels["sample_id"])))


def test_two_joins_that_disagree_are_refused(read, table):
    names = table["sample_id"]
    labels = pd.DataFrame({"tube": names, "twin": np.roll(names, 1), "subtype": table["subtype"]})
    with pytest.raises(ValueError, match=r'two ways.*to "tube".*to "twin"'):
        read(table.drop(columns="subtype"), labels=labels)


def test_genes_are_named_by_the_column_that_tells_them_apart(read, table):
    genes = in_rows(table).drop(columns="gene")
    genes.insert(0, "Chr", ["chr1", "chr2", "chrX"] * 10)
    labels = table[["sample_id", "subtype"]]
    with pytest.raises(ValueError, match="tells its rows apart: tried Chr"):
        read(genes, labels=labels)
    genes.insert(0, "Geneid", range(9100, 9130))
    assert read(genes, labels=labels).features == [str(gene) for gene in range(9100, 9130)]


def test_a_geo_series_matrix_is_read_with_its_notes_reported(read, table):
    notes = '!Series_title\t"Tumours, by 5\' end; a study"\n' * 150
    titles = "\t".join(["!Sample_title", *(f'"tumour {row}"' for row in range(60))])
    body = (
        in_rows(table).rename(columns={"gene": "ID_REF"}).to_csv(sep="\t", index=False, quoting=2)
    )
    text = f"{notes}\n{titles}\n!series_matrix_table_begin\n{body}!series_matrix_table_end\n"
    data = read(text, "GSE1.txt.gz", labels=table[["sample_id", "subtype"]])
    assert_holds(data, table)
    assert "Skipped 152 lines above the header of GSE1.txt.gz." in data.notes
    assert any("!series_matrix_table_end" in note for note in data.notes)


def test_a_workbook_is_read_from_the_sheet_with_the_label(read, table):
    def workbook(**sheets):
        with pd.ExcelWriter(saved := io.BytesIO(), engine="xlsxwriter") as writer:
            for name, frame in sheets.items():
                frame.to_excel(writer, sheet_name=name, index=False, startrow=2, startcol=1)
        return saved.getvalue()

    data = read(workbook(About=pd.DataFrame({"by": ["me"], "on": ["May"]}), Genes=table), "t.xlsx")
    assert_holds(data, table)
    assert 'Read the sheet "Genes", and not About.' in data.notes
    with pytest.raises(ValueError, match="more than one sheet: First and Second"):
        read(workbook(First=table, Second=table), "t.xlsx")
    with pytest.raises(ValueError, match=r"t\.xlsx cannot be read"):
        read(workbook(Genes=table)[:900], "t.xlsx")


def test_a_workbook_with_a_stray_cell_in_its_far_corner_is_refused(read, table):
    with pd.ExcelWriter(saved := io.BytesIO(), engine="xlsxwriter") as writer:
        table.to_excel(writer, sheet_name="Genes", index=False)
        writer.sheets["Genes"].write("AMJ30000", "x")
    with pytest.raises(ValueError, match="column AMJ and row 30,000"):
        read(saved.getvalue(), "t.xlsx")


def test_a_row_of_units_is_skipped_but_a_sample_with_words_is_not(read, table):
    header, rows = table.to_csv(index=False).split("\n", 1)
    data = read(f"{header}\n,{'ng/ml,' * 30}class\n{rows}")
    assert_holds(data, table)
    assert any("Skipped line 2 of t.csv as a row of units" in note for note in data.notes)
    with pytest.raises(ValueError, match='has the text "<LOD"'):
        read(f"{header}\nS99,{'<LOD,' * 30}LumA\n{rows}")


def test_names_of_animals_are_noticed_however_many_there_are(read, table):
    thrice = pd.concat([table.rename(columns={"sample_id": "mouse"})] * 3)
    with pytest.raises(ValueError, match="--group mouse"):
        read(thrice)


@pytest.mark.parametrize("name, kind", [("t.h5ad", "AnnData"), ("t.RDS", "an R object")])
def test_a_format_that_is_not_read_is_named(read, name, kind):
    with pytest.raises(ValueError, match=kind):
        read(b"\x89HDF", name)


@pytest.mark.parametrize(
    "start, piece, message",
    [
        (b"", b"a", "a line of over 16 MB"),
        (b"a,b,subtype\n" + b"1,2,x\n" * 200, b"a", "a line of over 16 MB"),
        (b"a,b,subtype\n" + b"1,2,x\n" * 200, b"1,2\n", "line 202.*has 2 cells"),
    ],
    ids=["one line", "a late line", "ragged rows"],
)
def test_a_monstrous_file_is_refused(read, start, piece, message):
    with pytest.raises(ValueError, match=message):
        read(start + piece * (20_000_000 // len(piece)))
