"""DeepType for `torch-deeptype`, the peer that losses and speed are checked against."""

import torch
from torch import Tensor, nn
from torch_deeptype import DeeptypeModel


class PeerNetwork(DeeptypeModel):  # type: ignore[misc]
    """The network as the peer's users write it."""

    def __init__(self, genes: int, hidden: tuple[int, int], classes: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(genes, hidden[0]), nn.Linear(*hidden)
        self.last = nn.Linear(hidden[1], classes)

    def forward(self, rows: Tensor) -> Tensor:
        return self.last.forward(self.get_hidden_representations(rows))

    def get_input_layer_weights(self) -> Tensor:
        return self.first.weight

    def get_hidden_representations(self, rows: Tensor) -> Tensor:
        return torch.sigmoid(self.second(torch.sigmoid(self.first(rows))))
