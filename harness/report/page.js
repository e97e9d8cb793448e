// Narrows the findings to a cell of the grid and to the words in the search box.
const cards = [...document.querySelectorAll('article')];
const texts = cards.map(card => card.textContent.toLowerCase());
const search = document.querySelector('.filter input');
const reset = document.querySelector('.filter button');
let cell = null;

function inCell() {
  const roles = cards.map(card => card.dataset.roles.split(' '));
  const pairs = roles.map(role => [role[cell.dataset.sender], role[cell.dataset.receiver]]);
  const blamed = pairs.map(([sender, receiver]) => sender !== '0' || receiver !== '0');
  // Targets that go wrong alike understand each other, unless the fault stops both.
  const stops = cards.map(card =>
    /crash|hang|uninitialised|rejected/.test(card.querySelector('.kind').textContent));
  const apart = pairs.map(([sender, receiver], i) => blamed[i] && (sender !== receiver || stops[i]));
  return [apart, blamed].find(shown => shown.includes(true));
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  const chosen = cell && inCell();
  cards.forEach((card, i) => {
    card.hidden = (chosen && !chosen[i]) || !words.every(word => texts[i].includes(word));
  });
  reset.hidden = !cell;
  reset.textContent = cell ? cell.dataset.pair + ' \u00d7' : '';
  document.querySelector('.filter output').textContent =
    cards.filter(card => !card.hidden).length + ' of ' + cards.length + ' shown';
}

function choose(link) {
  cell?.classList.remove('chosen');
  cell = link;
  cell?.classList.add('chosen');
  filter();
}

for (const link of document.querySelectorAll('.grid a'))
  link.addEventListener('click', () => choose(link));
reset.addEventListener('click', () => choose(null));
search.addEventListener('input', filter);
filter();
