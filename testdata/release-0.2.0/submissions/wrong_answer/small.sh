read -r a b
echo $((a < 50 ? a + b : 0))
