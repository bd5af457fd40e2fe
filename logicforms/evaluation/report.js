const rows = [...document.querySelectorAll("#failures tbody tr")];
const menus = [...document.querySelectorAll("#filters select")];
const search = document.querySelector("#search");

function filter() {
  const words = search.value.toLowerCase();
  let shown = 0;
  for (const row of rows) {
    const chosen = menus.every((menu) => !menu.value || row.dataset[menu.name] === menu.value);
    row.hidden = !(chosen && row.textContent.toLowerCase().includes(words));
    shown += !row.hidden;
  }
  document.querySelector("#shown").textContent = shown.toLocaleString("en");
}

for (const menu of menus) {
  const values = [...new Set(rows.map((row) => row.dataset[menu.name]))].sort();
  for (const value of values) menu.add(new Option(value, value));
}
document.querySelector("#filters").addEventListener("input", filter);
