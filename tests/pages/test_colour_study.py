from playwright.sync_api import expect


def test_real_results_come_first_and_simulated_ones_stand_apart(visit):
    page = visit("/colour-study?pipeline=logistic")
    expect(page.locator(".answer h2")).to_contain_text("SVM on L*a*b* is right on")
    expect(page.locator("#study-real-settings")).to_contain_text("All values of C")
    page.locator("label", has_text="SVM on L*a*b*").click()
    expect(page.locator("#study-real-settings")).to_contain_text("Sigmoid")
    expect(page.get_by_text("XGBoost on spectra")).to_have_count(0)
    page.get_by_text("The spectral pipelines, on simulated spectra").click()
    expect(page.get_by_text("This shows the method only")).to_be_visible()
    page.locator("label", has_text="XGBoost on spectra").click()
    expect(page.locator("#study-simulated-settings")).to_contain_text("Depth 3")
    for title in (
        "The spectral pipelines",
        "Does scaling before the split leak?",
        "Confusion matrix",
    ):
        with page.expect_download() as saved:
            page.get_by_label(f"Save CSV: {title} (simulated)").click()
        header, *rows = saved.value.path().read_text(encoding="utf-8-sig").splitlines()
        assert "simulated" in saved.value.suggested_filename
        assert header.endswith(",Simulated")
        assert {row.rpartition(",")[2] for row in rows} == {"yes"}
