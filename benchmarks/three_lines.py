import streamlit as st

rows = st.data_editor([{"Customer": name, "Age": "30", "Salary": "40"} for name in "ABCDEF"], num_rows="dynamic")
st.text(" ".join(row["Salary"] for row in rows))
