def test_an_unknown_host_gets_the_page_that_says_so(client):
    response = client.get("/login/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "unknown host" in response.text
