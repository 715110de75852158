"""The checker on public sets of true and faulty claims, beside two baselines."""
