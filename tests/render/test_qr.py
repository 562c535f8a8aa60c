def test_a_page_refuses_an_address_that_is_too_long_for_its_qr_code(hall, visitor, settings):
    display = f"/e/{hall().slug}/display"
    assert 'class="qr"' in visitor.get(display).text
    settings.public_url = f"https://{'x' * 3000}.test"
    answer = visitor.get(display)
    assert answer.status_code == 422
    assert "too long for a QR code" in answer.text
